"""The API's endpoints, each with its serializers."""
