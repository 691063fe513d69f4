// Package swisstest plays a Swiss tournament against the real bot on a fake platform. Its players know
// only what their screens show, and the clocks are short enough for a late board to matter.
package swisstest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"xobot/game/sharedtest"
)

// Moderator is the name of the person who runs the tournament, and does not play.
const Moderator = "Ann"

// Create is all that the moderator says before the players enter.
const Create = "tournament create Cup rounds=5 game=classic time=1+0 noshow=30s"

const (
	rounds = 5
	clock  = time.Minute
	pause  = time.Minute
	// tick is how often players look at their screens, and so the precision of every measurement.
	tick     = time.Second
	downtime = 5 * time.Minute
)

// Platform is a fake platform on which the tournament has been created and its players have entered.
type Platform struct {
	Players  []string
	Database string
	// Posts gives the bot's messages as they stand.
	Posts func() []Post
	// Command types a command, without its slash, in the tournament's chat.
	Command func(name, line string)
	// Wait lets simulated time pass, and Restart does so with the bot stopped.
	Wait, Restart func(time.Duration)
	// LatestGame is Bot.LatestGame for a player. It serves only to tell when a round began.
	LatestGame func(name string) (json.RawMessage, error)
}

// Post is a message of the bot's.
type Post struct {
	Text string
	// Readers is nil in the tournament's chat, which everyone reads.
	Readers []string
	// Move plays a point in answer to the message.
	Move func(name, point string)
}

// Names gives the names of a field of at least 14. It skips the test under the race detector.
func Names(t *testing.T, count int) []string {
	t.Helper()
	if sharedtest.UnderRace() {
		t.Skip("takes minutes under the race detector")
	}
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("Player%02d", i+1)
	}
	return names
}

type tournament struct {
	Platform
	t      *testing.T
	random *rand.Rand
	// now leaves out the bot's downtime.
	now time.Duration
	// began has the start of each round so far, and lastBegun the number of a game in the latest.
	began     []time.Duration
	lastBegun int
	games     map[int]*game
	// announced has when each headline was first seen.
	announced map[string]time.Duration
	podium    string
	lastMove  time.Duration
	// noShows has the round in which a player stops turning up, and lastRounds the last of anyone who is out.
	noShows, lastRounds map[string]int
	corrected           *game
	restarts            int
	// firstBoards and laterBoards are how long players waited for a board that was theirs to move on.
	firstBoards, laterBoards []time.Duration
}

// Run starts the tournament, plays it to its podium, and checks the bot's records against what was played.
// It gives the number of games that each player had.
func Run(t *testing.T, platform Platform) map[string]int {
	t.Helper()
	tn := &tournament{
		Platform: platform, t: t, random: rand.New(rand.NewPCG(5, 32)), games: map[int]*game{}, announced: map[string]time.Duration{},
		noShows: map[string]int{platform.Players[3]: 1, platform.Players[8]: 2, platform.Players[9]: 4}, lastRounds: map[string]int{},
	}
	tn.Command(Moderator, "tournament start")
	tn.Wait(0)
	for ; tn.podium == ""; tn.now += tick {
		if tn.now > time.Hour {
			t.Fatalf("there is no podium after an hour, in round %d", len(tn.began))
		}
		tn.noteRound()
		tn.look()
		tn.move()
		tn.interfere()
		tn.Wait(tick)
	}
	tn.Wait(time.Minute)
	tn.report()
	return tn.check()
}

// noteRound watches two players who never miss a round, since one of them may have the bye.
func (tn *tournament) noteRound() {
	latest := 0
	for _, name := range tn.Players[:2] {
		var record gameRecord
		state, err := tn.LatestGame(name)
		if err := errors.Join(err, json.Unmarshal(state, &record)); err != nil {
			tn.t.Fatal(err)
		}
		latest = max(latest, record.ID)
	}
	if latest > tn.lastBegun {
		tn.began, tn.lastBegun = append(tn.began, tn.now), latest
	}
}

func (tn *tournament) look() {
	for _, post := range tn.Posts() {
		headline, _, _ := strings.Cut(post.Text, "\n")
		if shown, ok := readBoard(post.Text); ok {
			tn.see(shown, post)
		} else if _, seen := tn.announced[headline]; !seen && post.Readers == nil {
			tn.announced[headline] = tn.now
			if strings.Contains(headline, "is over") {
				tn.podium = post.Text
			}
		}
	}
}

// interfere brings a withdrawal, a correction and three restarts, each while games are going on.
func (tn *tournament) interfere() {
	round, leaver := len(tn.began), tn.Players[5]
	var won *game
	going := 0
	for _, g := range tn.inOrder() {
		switch {
		case g.round != round || g.played == 0:
		case g.played < len(g.points):
			going++
		case won == nil:
			won = g
		}
	}
	switch {
	case going == 0:
	case round == 3 && tn.lastRounds[leaver] == 0:
		tn.lastRounds[leaver] = round
		tn.Command(leaver, "tournament leave")
	case round >= 2 && tn.corrected == nil && won != nil:
		tn.corrected = won
		tn.Command(Moderator, fmt.Sprintf("mod result #%d draw", won.number))
		tn.Command(Moderator, "mod confirm")
	case round == 2*tn.restarts+1 && tn.now-tn.began[round-1] >= time.Duration(2*round)*time.Second:
		tn.restarts++
		tn.Wait(0)
		tn.Restart(downtime)
	}
}
