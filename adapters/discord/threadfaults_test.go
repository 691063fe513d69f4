package discord

import (
	"net/http"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
)

func TestAGameGoesOnWhenItsThreadIsDeleted(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.challenge(c.ann, c.bob)
	c.onlyThread().Restrict(fakediscord.Restrictions{Removed: true})
	c.slash(c.ann, "move", fakediscord.Text("point", "h8"))
	c.shows(c.board(), "Ann played h8")
}

func TestALimitOnNewThreadsHoldsUpNoBoard(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.server.FailNext(fakediscord.CreateThread, 1,
		fakediscord.Failure{Status: http.StatusTooManyRequests, RetryAfter: 5 * time.Minute})
	c.challenge(c.ann, c.bob)
	c.shows(c.board(), "Ann to move")
}

func TestATournamentsThreadIsUsedAgainUnlessItIsGone(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Guild().SetOwner(c.ann)
	c.say(c.ann, "xobot tournament create Cup format=roundrobin games=4 game=classic")
	card := last(c.channel.Messages())
	c.press(c.ann, card, "Join")
	c.press(c.bob, card, "Join")
	c.say(c.ann, "xobot tournament start")
	first := c.onlyThread()
	nextGame := func() {
		c.say(c.ann, "xobot resign")
		c.wait(70 * time.Second)
	}
	nextGame()
	same(t, "the thread's name and boards", []any{c.onlyThread().Name, gameBoards(first.Channel)}, []any{"Tournament board 1", 2})
	first.Restrict(fakediscord.Restrictions{Removed: true})
	nextGame()
	threads := c.channel.Threads()
	same(t, "threads, and boards in the last", []int{len(threads), gameBoards(threads[len(threads)-1].Channel)}, []int{2, 1})
}
