package discord

import (
	"context"
	"encoding/json"
	"flag"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// answeringInbox takes any number of events, and answers each.
type answeringInbox struct{ *inbox }

func (answeringInbox) Submit(chat.Event) <-chan chat.Outcome {
	outcome := make(chan chat.Outcome, 1)
	outcome <- chat.Outcome{Answer: &chat.Answer{Message: plain("Done")}}
	return outcome
}

func (answeringInbox) Suggest(context.Context, chat.Event, string) []chat.Choice { return nil }

func (answeringInbox) Commands() []chat.Command { return nil }

// limitTime ends a fuzzing worker whose input takes too long, which has the fuzzer keep that input. A plain test has no limit.
func limitTime(t *testing.T) {
	if flag.Lookup("test.fuzzworker").Value.String() == "true" {
		watchdog := time.AfterFunc(5*time.Second, func() { panic("one input has taken 5 s") })
		t.Cleanup(func() { watchdog.Stop() })
	}
}

// FuzzGatewayFrames gives a shard a frame for each line. No call leaves the process.
func FuzzGatewayFrames(f *testing.F) {
	const start = `{"t":"READY","d":{"user":{"id":"9"},"application":{"id":"9"},"guilds":[{"id":"1"}]}}
{"t":"GUILD_CREATE","d":{"id":"1","roles":[{"id":"2","permissions":"8","tags":{"bot_id":"9"}}],"threads":[{"id":"4","type":11}]}}
`
	for _, frame := range []string{
		`{"op":10,"d":{"heartbeat_interval":41250}}`,
		`{"op":10,"d":{"heartbeat_interval":1e300}}`,
		`{"t":"MESSAGE_CREATE","d":{"id":"5","type":19,"guild_id":"1","channel_id":"4","content":"<@&2> <@!7> h8",` +
			`"author":{"id":"6"},"mentions":[{"id":"7"}],"referenced_message":{"attachments":[{"url":"a","size":1}]}}}`,
		`{"t":"INTERACTION_CREATE","d":{"id":"5","type":2,"guild_id":"1","app_permissions":"0",` +
			`"authorizing_integration_owners":{"0":"1"},"data":{"name":"mod","options":[{"type":1,"name":"set",` +
			`"options":[{"type":6,"value":"7"},{"type":11,"value":8}]}],"resolved":{"attachments":{"8":{}}}}}}`,
		`{"t":"INTERACTION_CREATE","d":{"type":3,"channel":{"id":"3","name":"games"},"message":{"id":"5"},"data":{"values":["h"]}}}`,
		`{"t":"INTERACTION_CREATE","d":{"type":4,"data":{"options":[{"focused":true,"value":null}]}}}`,
		`{"t":"INTERACTION_CREATE","d":{"id":"6","type":3,"context":2,"data":{"values":["h"]},` +
			`"message":{"id":"5","interaction_metadata":{"id":"4","authorizing_integration_owners":{"1":"7"}}}}}`,
		`{"t":"MESSAGE_DELETE_BULK","d":{"ids":["5"]}}`,
		`{"t":"GUILD_DELETE","d":{"id":"1"}}` + "\n" + `{"t":"GUILD_ROLE_UPDATE","d":{"guild_id":"1","role":null}}`,
		`{"t":"THREAD_LIST_SYNC","d":{"threads":[{"guild_id":"1","type":11},null]}}`,
	} {
		f.Add(start + frame)
	}
	f.Fuzz(func(t *testing.T, frames string) {
		limitTime(t)
		var log logBuffer
		made, err := New(Config{Token: "token", Log: slog.New(slog.NewTextHandler(&log, nil))})
		if err != nil {
			t.Fatal(err)
		}
		p := made.(*platform)
		p.waits.retry = 0
		p.client.transport = roundTripper(func(*http.Request) (*http.Response, error) {
			return nil, chat.ErrRejected
		})
		r := newRunState(t.Context(), p, answeringInbox{}).newReceiver()
		for line := range strings.Lines(frames) {
			var frame discordgo.Event
			if json.Unmarshal([]byte(line), &frame) != nil {
				continue
			}
			if interval, ok := heartbeatInterval(&frame); ok && interval <= 0 {
				t.Errorf("a heartbeat every %s", interval)
			}
			r.receive(&frame)
		}
		r.tasks.Wait()
		if strings.Contains(log.String(), `level=ERROR msg="panic`) {
			t.Error(log.String())
		}
	})
}
