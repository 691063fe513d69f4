package lab

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"xobot/adapters/internal/worst"
)

const (
	// hungRoom is a Telegram group with no table, about which no call is ever answered.
	hungRoom = 999_999
	// hungRate is the commands a second that are typed there.
	hungRate = 10
)

var flooder = person{900_000_000, "Flooder"}

// beHostile starts the flood and the talk in the hung room. stop ends them, and gives the number of the flood's messages.
func (c *club) beHostile(perSecond int) (stop func() int) {
	ctx, cancel := context.WithCancel(c.ctx)
	var senders sync.WaitGroup
	var sent atomic.Int64
	for i, on := range c.servers {
		// An id of its own gives each a budget of its own.
		senders.Go(func() { flood(ctx, on, person{flooder.id - i, flooder.name}, perSecond, &sent) })
	}
	senders.Go(func() { talkInHungRoom(ctx, c.servers[1]) })
	return func() int {
		cancel()
		senders.Wait()
		return int(sent.Load())
	}
}

// flood has one person send the worst messages to the first room of a platform, so many a second or, with 0, as fast as
// the bot takes them. It counts them in sent, until ctx ends.
func flood(ctx context.Context, on server, from person, perSecond int, sent *atomic.Int64) {
	pace := rate.NewLimiter(rate.Inf, 1)
	if perSecond > 0 {
		pace = rate.NewLimiter(rate.Limit(perSecond), 1)
		pace.Allow()
	}
	lines := worst.Lines(len("xobot "), func(n int) string { return fmt.Sprintf("@%s%d", hostName, n) })
	// The bot refuses those unread, so as many again are just short enough to be read.
	for _, line := range lines {
		words := strings.Fields(line)
		for words = words[:min(len(words), 78)]; utf8.RuneCountInString(strings.Join(words, " ")) > 990; {
			words = words[:len(words)-1]
		}
		lines = append(lines, strings.Join(words, " "))
	}
	for i := 0; ; i++ {
		on.say(0, from, "xobot "+lines[i%len(lines)])
		sent.Add(1)
		for perSecond == 0 && on.isBehind() && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		if pace.Wait(ctx) != nil {
			return
		}
	}
}

// talkInHungRoom has its members type commands until ctx ends. Every other one makes the bot ask who the admins are.
func talkInHungRoom(ctx context.Context, telegram server) {
	const members = 50
	for i, pace := 0, rate.NewLimiter(hungRate, 1); pace.Wait(ctx) == nil; i++ {
		member := person{flooder.id + 1 + i%members, fmt.Sprint("Member", i%members)}
		telegram.say(hungRoom, member, [...]string{"xobot mod set", "xobot help"}[i%2])
	}
}
