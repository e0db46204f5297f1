"""We write ipycanvas's messages ourselves, so they are held to what its own methods send."""

import json
from math import pi

from ipycanvas import Canvas, hold_canvas

from nexus_widgets.canvas import Layer, Patch
from nexus_widgets.canvas_commands import FULL_TURN, command, drawn
from nexus_widgets.shapes import FONT, Circle, Group, Path, Text, oval


def messages_of(manager, monkeypatch):
    sent = []

    def send(about, buffers):
        (content,) = map(bytes, buffers)
        assert (list(about["shape"]), about["dtype"]) == ([len(content)], "uint8")
        sent.append([each[:2] for each in json.loads(content)])  # a third item counts buffers

    monkeypatch.setattr(manager, "send", send)
    return sent


def test_shapes_become_the_commands_of_ipycanvas(monkeypatch):
    canvas = Canvas()
    sent = messages_of(canvas._canvas_manager, monkeypatch)
    with hold_canvas():
        canvas.save()
        canvas.transform(2, 0, 0, 2, 3, 4)
        canvas.rotate(pi)
        canvas.global_alpha = 0.5
        canvas.begin_path()
        canvas.move_to(0, 0)
        canvas.quadratic_curve_to(1, 2, 3, 4)
        canvas.close_path()
        canvas.rect(1, 2, 3.5, 4)
        canvas.move_to(8, 6)
        canvas.ellipse(5, 6, 3, 2, 0, 0, FULL_TURN)
        canvas.stroke_style, canvas.line_width = "#112233", 5
        canvas.stroke()
        canvas.font, canvas.fill_style = f"700 50px {FONT}", "#445566"
        canvas.fill_text('"Zoé"', 7, 3)
        canvas.restore()
    outline = "M0 0q1 2 3 4zM1 2h3.5v4H1z" + oval((5, 6), 3, 2).outline
    shapes = Path(outline, "", "#112233", 5), Text((7, 0), '"Zoé"', 50, "#445566")
    assert json.loads(f"[{drawn(Group(shapes, (3, 4), 2, 180, 0.5))}]") == sent[0][1:]


def test_only_what_meets_a_changed_patch_is_painted_again(monkeypatch):
    layer = Layer()
    sent = messages_of(layer._manager, monkeypatch)

    def show(radius):
        places = {"changing": (0, radius), "beside it": (5, 1), "far off": (50, 1)}
        patches = {
            name: Patch(x, 0, x + 9, 9, (Circle((x, 0), r, "#000000"),)) for name, (x, r) in places.items()
        }
        layer.show((60, 9), patches)

    for radius in (2, 2, 3):
        show(radius)
    arc, _values = json.loads(command("arc"))
    assert [[values[0] for name, values in message if name == arc] for message in sent] == [
        [0, 5, 50],
        [0, 5],
    ]


def test_a_canvas_is_as_sharp_as_its_largest_screen_needs_up_to_a_limit(monkeypatch):
    layer = Layer()
    sent = messages_of(layer._manager, monkeypatch)
    layer.show((100, 50), {"dot": Patch(0, 0, 9, 9, (Circle((4, 4), 2, "#000000"),))})

    def width_after(pixels):
        layer._ruler._handle_custom_msg({"pixels": pixels}, [])
        return layer._canvas.width, len(sent)

    assert width_after([140, 70]) == (150, 2)
    for smaller_or_nonsense in ([50, 25], [145, 70], [10**400, 1], ["many", 1], None):
        assert width_after(smaller_or_nonsense) == (150, 2)
    assert width_after([100, 100]) == (200, 3)
    assert width_after([9000, 4500]) == (270, 4)
