"""The colours, fonts and charts that pictures are made with."""
