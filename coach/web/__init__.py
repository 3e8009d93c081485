"""The web app: the only part that knows Gradio or FastAPI."""
