package telegram

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"xobot/bot/chat"
)

// slowestInput is thousands of times what an update takes.
const slowestInput = 5 * time.Second

func FuzzUpdate(f *testing.F) {
	const where = `"message_id":9,"date":1,"chat":{"id":-5,"title":"Club"},"from":{"id":2,"first_name":"Ann"}`
	for _, seed := range []string{
		`"message":{` + where + `,"text":"/play@bot 😀 Bob","entities":[{"type":"bot_command","offset":0,"length":9},
			{"type":"text_mention","offset":13,"length":3,"user":{"id":3}}]}`,
		`"message":{` + where + `,"caption":"@bot show","caption_entities":[{"type":"mention","offset":0,"length":4}],
			"document":{"file_id":"x","file_size":3},"is_topic_message":true,"message_thread_id":4}`,
		`"message":{` + where + `,"text":"h8","entities":[{"offset":9223372036854775807,"length":1}],"message_thread_id":4,
			"reply_to_message":{"message_id":4,"is_automatic_forward":true,"sender_chat":{"id":-6}}}`,
		`"message":{` + where + `,"new_chat_members":[{"id":1}]}`,
		`"message":{` + where + `,"left_chat_member":{"id":2}}`,
		`"message":{` + where + `,"migrate_to_chat_id":-7}`,
		`"message":{"text":8}`,
		`"callback_query":{"id":"1","data":"move h8","from":{"id":2},"message":{"message_id":9,"chat":{"id":-5,"is_forum":true}}}`,
		`"callback_query":{"id":"1","data":"move h8","from":{"id":2},"inline_message_id":"Ag-_1"}`,
		`"chat_member":{"chat":{"id":-5},"old_chat_member":{"status":"member"},"new_chat_member":{"status":"left"}}`,
	} {
		f.Add([]byte(`{"update_id":1,` + seed + `}`))
	}
	fuzzing := flag.Lookup("test.fuzz").Value.String() != ""
	f.Fuzz(func(t *testing.T, raw []byte) {
		if fuzzing {
			defer time.AfterFunc(slowestInput, func() { panic(fmt.Sprintf("still decoding %q", raw)) }).Stop()
		}
		u, _ := decodeUpdate(raw)
		event, ok := new(platform).translate(u, user{ID: 1, Username: "bot"})
		if !ok {
			return
		}
		at, err := parseAddress(event.Chat.ID)
		if message, inline := inlineMessageOf(event.Chat.ID); inline {
			if message == "" || message != u.Press.InlineMessage || event.Chat.IsPrivate() {
				t.Errorf("the inline message %q is the chat %+v", u.Press.InlineMessage, event.Chat)
			}
		} else if err != nil || at.asChat(event.Chat.Title) != event.Chat {
			t.Errorf("the chat %+v reads back as %+v: %v", event.Chat, at, err)
		}
		if text := event.Text.String(); event.ID == "" || !utf8.ValidString(text) || len(text) > 3*len(raw) {
			t.Errorf("got %+v", event)
		}
	})
}

// FuzzReadLaunch has one signed launch to start from, and expects no other to be taken.
func FuzzReadLaunch(f *testing.F) {
	for _, seed := range []string{vector, vector + "&user=1", "hash=&" + vector, vector + "&%0A=%zz;", "&" + vector, ""} {
		f.Add(seed)
	}
	signed, _ := url.ParseQuery(vector)
	host := vectorHost(f)
	fuzzing := flag.Lookup("test.fuzz").Value.String() != ""
	f.Fuzz(func(t *testing.T, data string) {
		if fuzzing {
			defer time.AfterFunc(slowestInput, func() { panic(fmt.Sprintf("still reading %q", data)) }).Stop()
		}
		fields, err := url.ParseQuery(data)
		genuine := err == nil && len(data) <= maxLaunch && maps.EqualFunc(fields, signed, slices.Equal)
		got, err := host.ReadLaunch(data)
		want, wantErr := chat.Launch{}, chat.ErrForgedLaunch
		if genuine {
			want, wantErr = vectorLaunch(), nil
		}
		if got != want || !errors.Is(err, wantErr) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}
