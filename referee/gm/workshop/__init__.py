"""What a GM does in the workshop: downloading, uploading, drafting, saving and removing."""
