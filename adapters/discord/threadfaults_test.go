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
