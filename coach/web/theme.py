"""Gradio's components in our colours. The colours themselves are in static/1-palette.css."""

import gradio as gr

_COLOURS = {
    "body_background_fill": "paper",
    "body_text_color": "ink",
    "body_text_color_subdued": "soft",
    "background_fill_primary": "surface",
    "background_fill_secondary": "wash",
    "block_background_fill": "surface",
    "block_label_text_color": "soft",
    "block_title_text_color": "soft",
    "block_info_text_color": "soft",
    "border_color_primary": "line",
    "input_background_fill": "surface",
    "input_border_color": "line",
    "input_border_color_focus": "accent",
    "input_placeholder_color": "soft",
    "color_accent_soft": "tint",
    "checkbox_background_color_selected": "accent",
    "button_primary_background_fill": "accent",
    "button_primary_background_fill_hover": "accent-strong",
    "button_primary_border_color": "accent",
    "button_primary_text_color": "on-accent",
    "button_secondary_background_fill": "surface",
    "button_secondary_background_fill_hover": "wash",
    "button_secondary_border_color": "line",
    "button_secondary_text_color": "ink",
}


def theme() -> gr.themes.Base:
    colours = {name + mode: f"var(--{colour})" for name, colour in _COLOURS.items() for mode in ("", "_dark")}
    return gr.themes.Base(
        primary_hue="emerald",
        neutral_hue="stone",
        radius_size="lg",
        font=["system-ui", "sans-serif"],
        font_mono=["ui-monospace", "monospace"],
    ).set(
        **colours,
        color_accent="var(--accent)",
        input_border_width="1px",
        button_border_width="1px",
        button_border_width_dark="1px",
    )
