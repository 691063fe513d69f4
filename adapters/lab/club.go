package lab

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	"xobot/bot/live"

	"golang.org/x/sync/errgroup"
)

const (
	// tablesInRoom share one chat. At the default load, that is about what a Telegram group could carry.
	tablesInRoom = 5
	// seatedAtOnce is how many tables are set up together.
	seatedAtOnce = 20
)

// server is a platform as its users see it. Rooms are numbered from 0, and people from 1.
type server interface {
	say(room int, from person, text string)
	// press chooses an option of a menu under a message.
	press(room int, from person, on board, data string)
	// tapLiveButton gives what someone's page signs in with, once they have tapped the button under a board.
	tapLiveButton(ctx context.Context, room int, from person, on board) (live.Credentials, error)
	// isBehind reports whether the bot has yet to take in much of what was said. If it never does, say blocks instead.
	isBehind() bool
}

type person struct {
	id   int
	name string
}

// club is the whole of a run: the two platforms, the bot between them, and the people at their tables.
type club struct {
	// ctx ends with the first failure.
	ctx       context.Context
	fail      context.CancelCauseFunc
	seed      uint64
	random    *rand.Rand
	rooms     int
	servers   [2]server
	listeners [2]*httptest.Server
	bot       *process
	// web is the live board's URL, if the run has one.
	web     string
	playing sync.WaitGroup
	// replies counts Xobot's moves.
	replies atomic.Int64
	// bullets is how many of the tables play on a short clock, at their own pace.
	bullets int

	mu     sync.Mutex
	tables []*table
	// ready has the games between people in which a move can be made.
	ready []*table
}

func openClub(ctx context.Context, config Config) (*club, error) {
	c := &club{
		seed: config.Seed, random: rand.New(rand.NewPCG(config.Seed, 0)), rooms: (config.Games + tablesInRoom - 1) / tablesInRoom,
	}
	c.ctx, c.fail = context.WithCancelCause(ctx)
	discord, telegram := newDiscord((c.rooms+1)/2, c.show), newTelegram(c.show)
	c.servers = [2]server{discord, telegram}
	c.listeners = [2]*httptest.Server{httptest.NewServer(discord.routes()), httptest.NewServer(telegram)}
	setup := botSetup{Discord: c.listeners[0].URL, Telegram: c.listeners[1].URL}
	if config.Live > 0 {
		// The bot's process takes over a port that is found free here.
		free := httptest.NewServer(nil)
		setup.Web, c.web = free.Listener.Addr().String(), free.URL+"/"
		free.Close()
	}
	var err error
	c.bot, err = startBot(setup, c.fail)
	if err != nil {
		c.closeListeners()
		return nil, err
	}
	select {
	case <-discord.connected:
		return c, nil
	case <-c.ctx.Done():
		return nil, errors.Join(c.failure(), c.close())
	}
}

func (c *club) failure() error { return context.Cause(c.ctx) }

func (c *club) close() error {
	c.fail(nil)
	c.playing.Wait()
	defer c.closeListeners()
	return c.bot.stop()
}

func (c *club) closeListeners() {
	for _, listener := range c.listeners {
		listener.Close()
	}
}

// seat adds tables until there are so many games between people, and then some games with Xobot.
func (c *club) seat(games, xobot int) error {
	var seating errgroup.Group
	seating.SetLimit(seatedAtOnce)
	for len(c.tables) < games+c.bullets+xobot && c.ctx.Err() == nil {
		t := c.addTable()
		begin, goOn := t.beginInMidGame, t.playOn
		if t.index >= games {
			begin, goOn = t.choosePower, t.playXobot
		}
		seating.Go(func() error {
			if err := begin(); err != nil {
				c.fail(err)
				return err
			}
			c.playing.Go(func() { c.fail(goOn()) })
			return nil
		})
	}
	if err := seating.Wait(); err != nil {
		return err
	}
	return c.failure()
}

func (c *club) addTable() *table {
	c.mu.Lock()
	defer c.mu.Unlock()
	index := len(c.tables)
	// Those who come once the rooms are full go to one each.
	room := index / tablesInRoom
	if room >= c.rooms {
		room = index % c.rooms
	}
	t := newTable(c, index, c.servers[room%2], room/2)
	c.tables = append(c.tables, t)
	return t
}

// show passes a message of the bot's to the table that it is about, if any.
func (c *club) show(m message) {
	seen, index, found := read(m)
	c.mu.Lock()
	defer c.mu.Unlock()
	if found && index < len(c.tables) {
		c.tables[index].see(seen)
	}
}

func (c *club) putReady(t *table) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ready = append(c.ready, t)
}

// takeReady draws a game in which a move can be made, or gives nil.
func (c *club) takeReady() *table {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.ready) == 0 {
		return nil
	}
	i, last := c.random.IntN(len(c.ready)), len(c.ready)-1
	t := c.ready[i]
	c.ready[i], c.ready = c.ready[last], c.ready[:last]
	return t
}
