"""A bot that sees which stacks can land on which, since the scores say nothing until they do."""

from pyramidkit.bots import Minimax

from .game import Yard

THREAT, AT_ONCE = 0.6, 0.5  # the share of a stack that a threat is worth, and more if it is next


class Builder(Minimax):
    """Counts its own stacks, and those of the other color that one of them could cover."""

    def evaluate(self, yard: Yard, seat: int) -> float:
        board, color = yard.board, yard.stashes[seat].color
        own = [square for square in board if board[square].color is color]
        others = set(board).difference(own)
        prey = {
            at for each in own for at in yard.beside(each) if at in others and yard.fits(each, at)
        }
        heights = [len(board.stack(square)) for square in prey]
        is_next = yard.timing.phase == "stacking" and yard.timing.seat == seat
        promise = THREAT * sum(heights) + is_next * AT_ONCE * max(heights, default=0)
        return (sum(len(board.stack(square)) for square in own) + promise) / 8
