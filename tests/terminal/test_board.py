from pyramid_host.terminal.board import draw_board
from tests.table.seated import Table


def test_the_board_shows_the_ride_in_place_of_the_pyramid():
    table = Table('game = "bullshit"\nrows = 1\nbus = true')
    table.play("flip 7; next card; flip 2; flip king")
    drawn = "".join(text for row in draw_board(table.state, 80, 6) for _, text in row)
    assert " 2  K " in drawn
    assert drawn.count("▮") == 8
