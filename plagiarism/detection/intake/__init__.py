"""Files that people upload, read by the workers."""
