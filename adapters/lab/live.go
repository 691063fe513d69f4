package lab

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// openPages takes every game to the live board, where its players stay for the games that follow.
func (c *club) openPages() error {
	var opening errgroup.Group
	opening.SetLimit(seatedAtOnce)
	var moved []*table
	// A table that is between two games becomes ready by itself.
	for len(moved) < len(c.tables) && c.ctx.Err() == nil {
		t := c.takeReady()
		if t == nil {
			time.Sleep(time.Millisecond)
			continue
		}
		moved = append(moved, t)
		opening.Go(t.openPages)
	}
	if err := opening.Wait(); err != nil {
		return err
	}
	for _, t := range moved {
		c.putReady(t)
	}
	return c.failure()
}

func (t *table) openPages() error {
	for i, who := range t.players {
		credentials, err := t.server.tapLiveButton(t.club.ctx, t.room, who, t.board)
		if err != nil {
			return err
		}
		if t.pages[i], err = t.club.openPage(who, credentials); err != nil {
			return err
		}
		t.pages[i].show(t.board.number)
		if _, err := t.pages[i].awaitMoves(t.board.number, t.board.moves); err != nil {
			return err
		}
	}
	return nil
}

// moveOnPage times a move until the opponent's page has it.
func (t *table) moveOnPage(next turn) error {
	mover, opponent, left := t.pages[t.board.moves%2], t.pages[1-t.board.moves%2], time.Now()
	mover.press(t.board.moves+1, fmt.Sprintf("put #%d %s", t.board.number, t.script[0]))
	t.script, t.board.moves = t.script[1:], t.board.moves+1
	at, err := opponent.awaitMoves(t.board.number, t.board.moves)
	if err != nil {
		return err
	}
	shown := board{at: at, state: playing}
	if len(t.script) == 0 {
		shown.state = over
	}
	next.samples.add(left, shown)
	return nil
}

// beginOnPages has the host open a table from their page, and the guest join it from theirs.
func (t *table) beginOnPages() error {
	host, guest := t.pages[0], t.pages[1]
	host.press(0, "play classic rated first "+usualClock)
	state, err := host.await("its table", func(s pageState) bool { return len(s.Games) == 1 && s.Games[0].Table > t.board.number })
	if err != nil {
		return err
	}
	t.script, t.board = newScript(t.random), board{number: state.Games[0].Table}
	isShown := func(s pageState) bool { return s.Screen.Place.Table == int64(t.board.number) }
	for _, p := range t.pages {
		p.show(t.board.number)
		if _, err := p.await("a challenge", isShown); err != nil {
			return err
		}
	}
	guest.press(0, fmt.Sprintf("join #%d", t.board.number))
	_, hostErr := host.awaitMoves(t.board.number, 0)
	_, guestErr := guest.awaitMoves(t.board.number, 0)
	if err := errors.Join(hostErr, guestErr); err != nil {
		return err
	}
	t.club.putReady(t)
	return nil
}
