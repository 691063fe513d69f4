package table

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/game"
	"xobot/ratings"
)

// Ruling is a result that overrides the game's own: a game.Result, or one of those below. The names are stored.
type Ruling string

// Voided is a moderator's ruling. The others are a tournament's, and all but Expelled move no Elo.
const (
	Voided    Ruling = "void"
	NoShow    Ruling = "noshow"
	RoundOver Ruling = "deadline"
	// BothAbsent is a NoShow whose opponent gave no sign of life either. The game has no result.
	BothAbsent Ruling = "absent"
	// Excluded is the loss of someone who was taken out of the tournament before their first action.
	Excluded Ruling = "excluded"
	// Expelled is the same after their first action. It changes only how the game's own result is told.
	Expelled Ruling = "expelled"
)

// IsUnplayed reports whether a tournament's game was forfeited before both players had acted.
func (r Ruling) IsUnplayed() bool { return r == NoShow || r == BothAbsent || r == Excluded }

// GamePurged refuses a ruling that a purge would make void.
const GamePurged game.Code = "game_purged"

// Outcome is the game's own, unless there is a Ruling or it is Purged.
func (t *Table) Outcome() game.Outcome {
	if t.Purged && !t.ignoresPurge {
		return game.Outcome{Reason: game.Voided}
	}
	switch t.Ruling {
	case "", Expelled:
		return t.Game.Outcome()
	case NoShow, Excluded:
		return game.Outcome{Reason: game.Reason(NoShow), Winner: t.Game.Outcome().Winner}
	case RoundOver:
		return game.Outcome{Reason: game.Reason(RoundOver)}
	case Voided, BothAbsent:
		return game.Outcome{Reason: game.Voided}
	default:
		return game.Outcome{Reason: "ruling", Winner: t.Ruling.Winner()}
	}
}

// Winner gives the colour that a moderator's ruling has win, or game.Empty.
func (r Ruling) Winner() game.Colour {
	return map[game.Result]game.Colour{game.BlackWins: game.Black, game.WhiteWins: game.White}[game.Result(r)]
}

// ScoreOf gives a player's score in a game that has a result.
func (t *Table) ScoreOf(p *Player) ratings.Score {
	switch winner := t.Outcome().Winner; {
	case winner == game.Empty:
		return ratings.Draw
	case t.WithColour(winner) == p:
		return ratings.Win
	default:
		return ratings.Loss
	}
}

// finish rates a game that has just ended, and notifies whoever did not end it themselves.
func (t *Table) finish(by *Player) {
	t.Stage, t.Since = Over, t.env.Now
	for _, p := range t.Players() {
		p.Elo = room.LoadMember(t.env.Tx, t.Room, p.Person).Elo
	}
	t.rate()
	t.Save()
	HeldBoard.Clear(t.env.Tx, t.ID)
	CatchUp.Clear(t.env.Tx, t.ID)
	switch {
	case by == nil:
		t.ShowAnew(t.Players()...)
	case t.WithXobot():
		t.ShowAnew()
	default:
		t.ShowAnew(t.OpponentOf(by.Person))
	}
	Finished.Fire(t.env, t)
}

func (t *Table) ladderResult() ladder.Result {
	return ladder.Result{
		Room: t.Room, Table: int64(t.ID), GameType: t.Type, At: t.Since, Tournament: t.Match.ID != 0,
		Person: t.Host.Person, Opponent: t.Guest.Person, Score: t.ScoreOf(&t.Host),
	}
}

// rate records a rated game that has a result, which is then kept.
func (t *Table) rate() {
	if !t.Rated || t.Ruling.IsUnplayed() || t.Ruling == RoundOver || t.Outcome().Result() == game.NoResult || t.Seats(room.Former) {
		return
	}
	t.Recorded, t.Since = true, t.env.Now
	var host, guest ladder.Change
	if t.WithXobot() {
		host, t.NextPower = ladder.RecordXobotGame(t.env, t.ladderResult())
	} else {
		host, guest = ladder.RecordGame(t.env, t.ladderResult())
	}
	t.Host.Elo, t.Host.EloChange, t.Guest.Elo, t.Guest.EloChange = host.Before, host.By, guest.Before, guest.By
}

// Rule gives a game that has begun a result, ending it if need be, and puts the ratings right. A result that a purge would
// make void is refused, and the caller must then undo what was written.
func (t *Table) Rule(ruling Ruling) error {
	wasPurged := t.Purged
	t.Purged = false
	was, recorded := t.Outcome().Result(), t.ladderResult()
	switch {
	case wasPurged && ruling == Ruling(was):
		return t.Refusal(GamePurged)
	case t.Stage == Over && (ruling == Ruling(was) || ruling == Voided && was == game.NoResult && t.Ruling != BothAbsent):
		return t.Refusal(ResultStands)
	case t.Host.Person == t.Guest.Person:
		return t.Refusal(SamePlayer)
	}
	t.Ruling = ruling
	switch {
	case t.Stage == Live:
		return t.Void()
	case !t.Recorded:
		t.rate()
	default:
		var score *ratings.Score
		if ruling != Voided {
			score = new(t.ScoreOf(&t.Host))
		}
		now := ladder.Revise(t.env, recorded, was == game.NoResult,
			[2]ladder.Change{{Before: t.Host.Elo, By: t.Host.EloChange}, {Before: t.Guest.Elo, By: t.Guest.EloChange}}, score)
		t.Host.EloChange, t.Guest.EloChange = now[0].By, now[1].By
		if ladder.IsPurged(t.env.Tx, int64(t.ID)) {
			return t.Refusal(GamePurged)
		}
	}
	t.Save()
	t.Show()
	Revised.Fire(t.env, t)
	return nil
}

// FollowPurge has a table, if it is still kept, stand as a purge or its reversal has left the game in the ladder. Its boards in
// chats are left alone, since there may be thousands.
func FollowPurge(e env.Env, id ID, v ladder.Verdict) {
	t := State(e, id)
	if t == nil || t.Purged == v.Purged && t.Host.EloChange == v.Gain {
		return
	}
	t.Purged, t.Host.EloChange = v.Purged, v.Gain
	if !t.WithXobot() {
		t.Guest.EloChange = -v.Gain
	}
	t.Save()
}

// IgnoringPurges has tables give the results that they have without purges. A tournament keeps those, and disqualifies instead.
func IgnoringPurges(tables []*Table) []*Table {
	return list.Map(tables, func(t *Table) *Table {
		if !t.Purged {
			return t
		}
		unpurged := *t
		unpurged.ignoresPurge = true
		return &unpurged
	})
}
