"""What people do: projects, texts, pairs, labels and decisions."""
