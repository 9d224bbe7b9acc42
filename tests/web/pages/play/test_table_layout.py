"""Nothing on the table covers anything else, however many sit at it."""

CLASHES = """async ([count, width]) => {
  const { render } = await import("preact");
  const { html } = await import("/static/lib/html.js");
  const { PokerTable } = await import("/static/lib/table/table.js");
  const box = document.body.appendChild(document.createElement("div"));
  box.style.width = `${width}px`;
  const seat = { name: "A rather long name", position: "CO", stack: 185, bet: 25, cards: ["Ah", "Kd"] };
  const seats = Array(count).fill({ ...seat, says: "Raise", extra: "24/18/45" });
  render(html`<${PokerTable} seats=${seats} board=${["2c", "3c", "4c", "5c", "6c"]} pots=${[30, 12]} />`, box);
  const parts = [...box.querySelectorAll(".seat > *, .wager, .middle .pile, .middle > .cards")];
  const owner = (part) => part.closest(".seat, .wager, .middle");
  function overlap(one, other) {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
  }
  const covers = (one) => parts.some((other) => owner(one) !== owner(other) && overlap(one, other) > 4);
  const clashes = parts.filter(covers).map((part) => part.className);
  box.remove();
  return [parts.length, clashes];
}"""


def test_seats_bets_and_the_board_stay_apart(go):
    page = go("play")
    page.get_by_role("button", name="Sit down").wait_for()
    for width in (322, 500, 621, 920):
        for count in range(2, 11):
            assert page.evaluate(CLASHES, [count, width]) == [5 * count + 3, []], (count, width)
