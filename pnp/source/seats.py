"""The colours of the players' seats, which are Tabletop Simulator's."""

SEAT_COLOURS = {
    "White": "#ffffff",
    "Brown": "#713b17",
    "Red": "#da1a18",
    "Orange": "#f4641d",
    "Yellow": "#e7e52c",
    "Green": "#31b32b",
    "Teal": "#21b19b",
    "Blue": "#1e87ff",
    "Purple": "#a020f0",
    "Pink": "#f570ce",
}


def seats_by_side(players: int) -> tuple[tuple[str, ...], ...]:
    """The near, left, far and right sides. Up to six sit along the long sides."""
    long_sides = min(max(players, 1), 6)
    ends = min(max(players - 6, 0), 4)
    return (
        ("White", "Red", "Brown")[: (long_sides + 1) // 2],
        ("Orange", "Yellow")[: (ends + 1) // 2],
        ("Green", "Blue", "Teal")[: long_sides // 2],
        ("Purple", "Pink")[: ends // 2],
    )
