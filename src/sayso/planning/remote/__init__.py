"""Planning by a model that the user configured: CLOVA, or an OpenAI-style server."""
