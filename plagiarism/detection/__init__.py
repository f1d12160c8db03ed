"""What the machine does: runs, detections, features and classifiers."""
