"""Our riot for a group, in which crowds come in waves and there are more gates than the cruisers can hold."""
