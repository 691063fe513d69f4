package play

import (
	"cmp"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// practise turns the speaker's game with Xobot into a practice game if it can, and otherwise begins one.
func practise(c *command.Call) error {
	kind := gametype.Type(c.Arg("game"))
	going := rivalGames(c)
	fitting := list.Filter(going, func(t *table.Table) bool { return kind == "" || t.Type == kind })
	if t := list.Find(fitting, func(t *table.Table) bool { return t.Tutored }); t != nil {
		return visit(c, t)
	}
	if t := list.Find(fitting, (*table.Table).MayBecomePractice); t != nil {
		return becomePractice(c, t)
	}
	if len(going) > 0 {
		return askToContinue(c, going)
	}
	kind = cmp.Or(kind, gametype.Classic)
	terms := table.Terms{Type: kind, Settings: kind.Settings(), HostTurn: table.HostFirst}
	if kind.Openings() != nil {
		// The rule is enough to learn at once.
		terms.Settings.Opening = game.NoOpening
	}
	t := table.New(c.Env, c.Room, terms, c.Speaker)
	t.Tutored = true
	return startWithXobot(c, t)
}

// becomePractice is also the "I'm new" button.
func becomePractice(c *command.Call, t *table.Table) error {
	if !t.MayBecomePractice() {
		return c.Refuse("stale_button")
	}
	if err := t.BecomePractice(); err != nil {
		return err
	}
	if !c.OnPage && !t.IsShownIn(c.Chat.ID) {
		t.AddView(c.Chat.ID).Repost(c.Env, 0)
	}
	return c.Answer(command.Private, text.Paragraphs(goal(c.Printer, t.Settings), c.Text("coach.welcome")))
}

// movesToOfferPractice is for how long a newcomer's board has the "I'm new" button.
const movesToOfferPractice = 10

func (b board) offersTutor() bool {
	return b.WithXobot() && b.OwnMoves() < movesToOfferPractice && b.MayBecomePractice() && b.isNew(&b.Host)
}

func practiceButton(s command.Scope, t *table.Table) chat.Button {
	return s.Button("button.practice", "practice game="+string(t.Type))
}

// beaten gives the player who has lost and may be glad of practice, or nil. It is nil also where the two have more to play, or
// where a practice game would take the place of their board, or draw them from a game with another person.
func (b board) beaten() *table.Player {
	winner := b.Outcome().Winner
	if winner == game.Empty || b.Tutored || b.Match.ID != 0 || b.GoesOn() || b.in.IsShared() && !b.WithXobot() {
		return nil
	}
	loser := b.WithColour(winner.Other())
	if loser.Person.IsReal() && (b.isNew(loser) || b.WithXobot() && !b.StakesElo()) && !table.PlaysPerson(b.Tx, loser.Person) {
		return loser
	}
	return nil
}

// nextStepButtons lead from a finished practice game to a real one, and from a lost game to practice.
func (b board) nextStepButtons() []chat.Button {
	switch {
	case b.Tutored:
		return []chat.Button{command.Styled(chat.Primary, b.Button("button.for_real", "play xobot game="+string(b.Type)))}
	case b.beaten() != nil:
		return []chat.Button{practiceButton(b.Scope, b.Table)}
	default:
		return nil
	}
}

// nextStep says what the nextStepButtons are for.
func (b board) nextStep() chat.Text {
	switch {
	case b.Tutored:
		return b.Text("coach.farewell")
	case b.beaten() != nil:
		return b.Text("practice.after_loss")
	default:
		return nil
	}
}

// refuseHelp refuses a hint or an undo in a game that has none, and offers practice to those who may want it.
func refuseHelp(c *command.Call, code game.Code, t *table.Table) *command.Refusal {
	switch {
	case t.MayBecomePractice():
		return command.RefuseWith(command.Code(code), c.Text("practice.turn_into")).
			Offering(c.Button("button.practice", "newcomer "+t.ID.String()))
	case t.WithXobot() && !table.PlaysPerson(c.Tx, c.Person):
		return command.RefuseWith(command.Code(code), c.Text("practice.instead")).Offering(practiceButton(c.Scope, t))
	default:
		return c.Refuse(command.Code(code))
	}
}

// refuseHint is for the refusal by fair play, which names no table.
func refuseHint(c *command.Call) *command.Refusal {
	if t, err := tableui.OwnGame(c); err == nil && t.ForbidsHelp() {
		return refuseHelp(c, fairplay.NoHelpInRated, t)
	}
	return c.Refuse(command.Code(fairplay.NoHelpInRated))
}
