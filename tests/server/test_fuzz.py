"""Generated messages, from noise to the nearly right and the well-formed but senseless."""

import json
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from barrowdeep.net import limits
from barrowdeep.net.session import UNREADABLE
from barrowdeep_protocol.codec import ClientMessage, client_decoder, encode
from barrowdeep_protocol.common import Channel
from barrowdeep_protocol.requests import Leave

ITEM_IDS = st.integers(0, 300)
BY_FIELD = {
    "direction": st.sampled_from(["n", "se", "w"]),
    "aim": st.sampled_from([None, "e", [0, 0], [1023, 1023], [30, 9]]),
    **dict.fromkeys(["on", "once", "onward", "till_kill"], st.booleans()),
    "square": st.sampled_from([[0, 0], [1023, 1023], [30, 9]]),
    "channel": st.sampled_from(get_args(Channel)),
    "items": st.lists(st.tuples(ITEM_IDS, st.integers(1, 9)), max_size=3),
    "symbol": st.characters(codec="utf-8"),
    **dict.fromkeys(["joins", "hit"], st.booleans()),
    **dict.fromkeys(["member", "giver", "taker", "position"], st.integers(0, 8)),
    "stance": st.just("guarded"),
    "name": st.text(min_size=1, max_size=12),
    "bonus": st.just({"strength": 9}),
    "picks": st.just(["runes"]),
    "count": st.sampled_from([1, 2, 2**31 - 1]),
    **dict.fromkeys(
        ["item", "on_item", "price", "seq", "gold", "version"], ITEM_IDS | st.just(2**53)
    ),
}
WORDS = st.text(min_size=1, max_size=24) | st.sampled_from(
    ["magic_missile", "wight_king", "Honest"]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def shaped_like(kind, or_else):
    values = {name: BY_FIELD.get(name, WORDS) | or_else for name in kind.__struct_encode_fields__}
    fields = st.fixed_dictionaries(values | {"type": st.just(kind.__struct_config__.tag)})
    return fields.map(lambda message: json.dumps(message).encode())


KINDS = get_args(ClientMessage)
WELL_FORMED = st.one_of([shaped_like(kind, st.nothing()) for kind in KINDS if kind is not Leave])
WRONGLY_TYPED = st.one_of([shaped_like(kind, ANY_JSON) for kind in KINDS])


@st.composite
def damaged(draw):
    whole = draw(WELL_FORMED)
    cut = draw(st.integers(0, len(whole)))
    return whole[:cut] + draw(st.binary(max_size=4)) + whole[cut + draw(st.integers(0, 3)) :]


@settings(max_examples=600)
@given(st.binary() | WRONGLY_TYPED | damaged())
def test_the_decoder_gives_a_request_or_a_failure_that_sessions_expect(sent):
    try:
        request = client_decoder.decode(sent)
    except UNREADABLE:
        return
    assert type(request) in KINDS and client_decoder.decode(encode(request)) == request


async def test_a_live_server_takes_any_well_formed_message(server):
    messages = []

    @settings(max_examples=400)
    @given(WELL_FORMED)
    def collect(message):
        messages.append(message)

    collect()
    honest, rogue = await server.join("Honest"), await server.join("Rogue")
    session = server.host.seats[server.body("Rogue")].session
    session.link.allowance = session._errors = limits.Allowance(1e6, 1e6)
    for message in messages:
        await rogue.send(message)
        await (await rogue.socket.ping())
        # Lets each command run, where most would find the queue full.
        server.skip(0.1)
    await rogue.catch_up()
    assert not {"malformed", "internal"} & set(rogue.errors())
    assert not rogue.lost and await honest.is_served()
