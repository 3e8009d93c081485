"""The private parts of other libraries that we rely on. Run this before raising a version's cap in pyproject.toml.

An override of a method that has been renamed, or a value set on an attribute that nobody reads, fails silently.
"""

import gradio as gr
import pytest
from gradio.state_holder import SessionState
from huggingface_hub.utils import _xet

from coach.models import weights
from coach.models.providers.compatible_client import Compatible
from coach.models.providers.gemini_client import Gemini
from coach.models.providers.ollama_client import Ollama
from coach.web.page import _describe_once


@pytest.mark.parametrize(
    ("ours", "method"),
    [
        (Compatible, "_convert_chunk_to_generation_chunk"),
        (Compatible, "_get_request_payload"),
        (Compatible, "_convert_input"),
        (Gemini, "_prepare_request"),
        (Gemini, "_agenerate"),
        (Gemini, "_astream"),
        (Gemini, "_format_tools"),
        (Ollama, "_acreate_chat_stream"),
        (Ollama, "_chat_params"),
    ],
)
def test_the_model_clients_still_have_the_methods_that_we_build_on(ours, method):
    assert callable(getattr(ours.__base__, method))


def test_gradios_queue_still_has_the_pauses_that_we_lengthen():
    queue = gr.Blocks(analytics_enabled=False).queue()._queue
    assert queue.sleep_when_free > 0
    assert queue.progress_update_sleep_when_free > 0


def test_each_visit_gets_its_own_copy_of_a_component_that_is_described_once():
    with gr.Blocks(analytics_enabled=False) as page:
        box = gr.Textbox("As built")
    _describe_once(box)
    box.value = "Inspected again"
    first = SessionState(page)
    first._update_value_in_config(box._id, "One person's words")
    assert SessionState(page).config_values[box._id]["props"]["value"] == "As built"


def test_a_cancelled_download_aborts_the_hubs_xet_session(monkeypatch):
    aborted = []
    monkeypatch.setattr(_xet, "abort_xet_session", lambda: aborted.append(True))

    def cancel(received):
        raise weights.Cancelled

    bar = weights._silent_bar(cancel)(total=10)
    with pytest.raises(weights.Cancelled):
        bar.update(1)
    assert aborted
