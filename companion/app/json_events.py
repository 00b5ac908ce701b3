"""The referee's reports, as the JSON events of `play`."""

from typing import Any

from companion.referee import effects
from companion.referee.lines import IdeaOf, Undone
from companion.referee.table.layout import ranks_of
from companion.referee.view import result_json, ruling_json
from companion.wording.sentences import sentence

Json = dict[str, Any]


def event_json(report: effects.Report) -> Json:
    round = {"round_id": report.play.id} if isinstance(report, effects.RoundReport) else {}
    return {"event": report.wire_name, **round, **_fields(report)}


def _fields(report: effects.Report) -> Json:
    match report:
        case effects.RoundStarted(play=play) | effects.RoundCorrected(play=play):
            round = play.round
            deal = {"rules": round.rules.name, "target": round.target, "hand": list(round.hand)}
            return deal | {"target_cards": list(ranks_of(play.layout.target)), "seconds": play.clock.length}
        case effects.Called(player=player) | effects.WorkingKept(player=player):
            return {"player": player or None}
        case effects.DeclarationTaken(player=player, number=number):
            return {"player": player or None, "number": number}
        case effects.VerdictGiven(play=play, ruling=ruling):
            return {**ruling_json(ruling, play.over, sentence)}
        case effects.VerdictUndone(ruling=ruling):
            return {"player": ruling.player or None}
        case effects.TimeUp(ending=ending):
            return {"cause": ending}
        case effects.AnswerKnown(answer=answer):
            return {**answer.to_json(), "idea": sentence(IdeaOf(answer))}
        case effects.RoundEnded(result=result, scores=scores):
            return {**result_json(result), "scores": dict(scores)}
        case effects.GameReopened(scores=scores):
            return {"scores": dict(scores)}
        case effects.RoundRescored(number=number, result=result, scores=scores):
            return {"round_id": result.round_id, "round_number": number, **result_json(result), "scores": dict(scores)}
        case effects.MoveUndone(move=move):
            return {"move": move.move, "message": sentence(Undone(move))}
        case effects.GameEnded(winners=winners, scores=scores):
            return {"winners": list(winners), "scores": dict(scores)}
        case effects.Refused(action=action, why=why):
            return {"action": action, "message": sentence(why)}
    return {}
