import io
import json
import sys
from email.parser import BytesParser

import discord
import pytest
from discord.webhook import async_
from discord.webhook.async_ import interaction_message_response_params

from bot.discord_ui import express, express_adapter


def test_an_upload_is_a_form_that_another_parser_reads_and_can_be_sent_again():
    contents = {"puzzle.png": b"\x89PNG\r\n--\r\n", "penpa-link.txt": b""}
    files = [discord.File(io.BytesIO(data), name) for name, data in contents.items()]
    params = interaction_message_response_params(type=4, content="Café", files=files)
    content_type, body = express_adapter._encoded(params)

    form = BytesParser().parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    parts = form.get_payload()
    names = [part.get_param("name", header="Content-Disposition") for part in parts]
    assert (names, form.defects) == (["payload_json", "files[0]", "files[1]"], [])
    assert json.loads(parts[0].get_payload(decode=True))["data"]["content"] == "Café"
    assert {part.get_filename(): part.get_payload(decode=True) for part in parts[1:]} == contents
    assert express_adapter._encoded(params) == (content_type, body)


@pytest.mark.parametrize(
    "gone", [None, (async_, "AsyncWebhookAdapter"), (discord.http.Route, "BASE")]
)
async def test_responses_take_the_usual_way_if_discord_py_lacks_a_private_part(gone, monkeypatch):
    usual = async_.async_context.get()
    if gone:
        monkeypatch.delattr(*gone)
        monkeypatch.delitem(sys.modules, express_adapter.__name__)
    async with express.express_responses("test"):
        assert (async_.async_context.get() is usual) == bool(gone)
