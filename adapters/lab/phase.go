package lab

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// phase is a stretch of steady load.
type phase struct {
	name         phaseName
	games, xobot int
	duration     time.Duration
	// rate is the moves a second between people.
	rate int
}

// phaseName also names the phase's profile.
type phaseName string

const (
	fewerGames phaseName = "fewer"
	allGames   phaseName = "games"
	hostile    phaseName = "hostile"
	withXobot  phaseName = "xobot"
	onPages    phaseName = "live"
)

func phases(c Config) []phase {
	var all []phase
	if c.Fewer > 0 {
		all = append(all, phase{fewerGames, c.Fewer, 0, c.Compare, c.Rate})
	}
	all = append(all, phase{allGames, c.Games, 0, c.Duration, c.Rate})
	if c.Hostile {
		all = append(all, phase{hostile, c.Games, 0, c.Duration, c.Rate})
	}
	if c.Xobot > 0 {
		all = append(all, phase{withXobot, c.Games, c.Xobot, c.Compare, c.Rate})
	}
	if c.Live > 0 {
		all = append(all, phase{onPages, c.Games, 0, c.Duration, c.Live})
	}
	return all
}

func (p phase) String() string {
	if p.name == hostile {
		return fmt.Sprintf("%d games, one person's flood and one group whose calls hang", p.games)
	}
	if p.name == onPages {
		return fmt.Sprintf("%d games on the live board, with %d sockets", p.games, 2*p.games)
	}
	if p.xobot == 0 {
		return fmt.Sprintf("%d games", p.games)
	}
	return fmt.Sprintf("%d games and %d people playing Xobot at power %d", p.games, p.xobot, xobotPower)
}

// samples collects what the tables see during a phase.
type samples struct {
	mu           sync.Mutex
	latencies    []time.Duration
	pictureBytes int
	finished     int
}

func (s *samples) add(left time.Time, board board) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latencies, s.pictureBytes = append(s.latencies, board.at.Sub(left)), s.pictureBytes+board.pictureBytes
	if board.state == over {
		s.finished++
	}
}

func (s *samples) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.latencies)
}

// measure plays a phase on the tables that are seated.
func (c *club) measure(p phase, config Config) (result, error) {
	if config.Profile != "" {
		if err := c.bot.profile(filepath.Join(config.Profile, string(p.name)+".pprof")); err != nil {
			return result{}, err
		}
	}
	r := result{phase: p, samples: new(samples)}
	replies := c.replies.Load()
	before, err := c.bot.usage()
	if err != nil {
		return result{}, err
	}
	stop := func() int { return 0 }
	if p.name == hostile {
		stop = c.beHostile(config.Flood)
	}
	err = c.play(&r, config)
	r.flooded = stop()
	if err != nil {
		return result{}, err
	}
	after, err := c.bot.usage()
	r.cpu, r.replies = after.cpu-before.cpu, int(c.replies.Load()-replies)
	slices.Sort(r.latencies)
	return r, errors.Join(err, c.bot.profile(""))
}

// play deals out moves as a Poisson process, whatever has become of the earlier ones, and reads the bot's
// memory once a second.
func (c *club) play(r *result, config Config) error {
	began, dealt := time.Now(), 0
	nextGap := func() time.Duration {
		return time.Duration(c.random.ExpFloat64() * float64(time.Second) / float64(r.rate))
	}
	for due := time.Duration(0); due < r.duration; due += nextGap() {
		select {
		case <-time.After(due - time.Since(began)):
		case <-c.ctx.Done():
			return c.failure()
		}
		t := c.takeReady()
		if t == nil {
			return errors.New("every game is waiting for a board: the bot cannot keep up with this rate")
		}
		dealt++
		t.turns <- turn{samples: r.samples, tapped: c.random.IntN(100) < config.Tapped}
		if due >= time.Duration(len(r.resident))*time.Second {
			now, err := c.bot.usage()
			if err != nil {
				return err
			}
			r.resident = append(r.resident, now.resident)
		}
	}
	for r.count() < dealt && c.ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	return c.failure()
}
