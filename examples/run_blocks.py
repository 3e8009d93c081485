"""The wellness team as a plain Gradio app."""

from coach import blocks

demo = blocks("wellness")

if __name__ == "__main__":
    demo.launch()
