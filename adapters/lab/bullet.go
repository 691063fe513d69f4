package lab

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"xobot/bot"
)

// The other games' clocks are too long to run out. These players spend all but a few seconds of their minute, so that
// they lose if they are charged for the bot's delays.
const (
	bulletGames    = 10
	bulletClock    = "1+0"
	bulletThinking = 50 * time.Second
)

// seatBullets adds the games, and returns once each has its first board.
func (c *club) seatBullets() error {
	for range bulletGames {
		t := c.addTable()
		c.bullets++
		if err := t.beginBullet(); err != nil {
			return err
		}
		c.playing.Go(func() { c.fail(t.playBullets()) })
	}
	return nil
}

func (t *table) beginBullet() error {
	t.script = newScript(t.random)
	if err := t.open(bulletClock); err != nil {
		return err
	}
	return t.awaitBoard(0)
}

// playBullets plays one game after another, until a failure or the end of the run.
func (t *table) playBullets() error {
	for {
		forMove := bulletThinking / time.Duration((len(t.script)+1)/2)
		for moves := 0; t.board.state == playing; moves++ {
			select {
			case <-time.After(forMove):
			case <-t.club.ctx.Done():
				return t.club.failure()
			}
			t.server.say(t.room, t.players[moves%2], t.script[moves].String())
			if err := t.await("a board", boardTimeout, func(s board) bool { return s.state == over || s.moves > moves }); err != nil {
				return err
			}
		}
		if err := t.beginBullet(); err != nil {
			return err
		}
	}
}

// lostOnTime counts such games in the bot's database, so that one whose last board never came counts too.
func lostOnTime(ctx context.Context, database string) (int, error) {
	var games bytes.Buffer
	if err := bot.ExportGames(ctx, database, &games); err != nil {
		return 0, fmt.Errorf("cannot count the games lost on time: %w", err)
	}
	return bytes.Count(games.Bytes(), []byte(`"reason":"time"`)), nil
}
