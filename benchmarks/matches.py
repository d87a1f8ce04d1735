from pushluck import flip7


class Sensible:
    """A good player's rules of thumb, with an eye on the score sheet."""

    def draws(self, position: flip7.Position) -> bool:
        players = position.players
        me, rivals = players[position.turn], players[: position.turn] + players[position.turn + 1 :]
        mine = standing(me)
        out = max([standing(rival) for rival in rivals if rival.status != "playing"], default=0)
        still_in = [standing(rival) for rival in rivals if rival.status == "playing"]
        if out >= position.goal and out > mine:
            return True
        if mine >= position.goal and mine > out and all(mine >= other + 25 for other in still_in):
            return False
        return "second-chance" in me.hand or sum(numbers(me)) < 25

    def aims(self, position: flip7.Position, card: int | str) -> int:
        players = position.players
        rivals = [seat for seat in position.receivers(card) if seat != position.turn]
        if card == "freeze":
            return max(rivals, key=lambda seat: players[seat].total - 2 * players[seat].score)
        if card == "flip-three":
            exposed = [seat for seat in rivals if len(numbers(players[seat])) >= 2]
            return max(exposed or rivals, key=lambda seat: standing(players[seat]))
        return min(rivals, key=lambda seat: standing(players[seat]))


def standing(player: flip7.Player) -> int:
    return player.total + player.score


def numbers(player: flip7.Player) -> list[int]:
    return [card for card in player.hand if isinstance(card, int)]
