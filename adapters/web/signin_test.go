package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/faketelegram"
	"xobot/bot/live"
)

const liveLabel = "⚡ Live board"

func TestTheMiniAppOpensAGameInOneTap(t *testing.T) {
	s := newSite(t, setUp{mainApp: true})
	s.say(s.ann, s.group, "/play @bob_plays first")
	data, err := s.ann.OpenApp(s.say(s.bob, s.group, "/join"), liveLabel)
	must(t, err)
	signedIn := s.signIn(live.Credentials{Launch: data})
	if asked := s.telegram.Calls("getChatMember"); signedIn.Table != 1 || asked > 0 {
		t.Errorf("got table %d, after %d questions to Telegram", signedIn.Table, asked)
	}
	ann := s.open(signedIn.Token, nil)
	ann.wantScreen(showLobby, `"name":"Ann"`, `"title":"Club"`)
	ann.wantScreen(showFirstTable, `"line":"put #1"`)
	ann.send(`{"press":{"id":7,"line":"put #1 h8"}}`).await(`"answers":[{"id":7}]`)
	if s.pass(10 * time.Second); !strings.Contains(s.group.String(), "played h8") {
		t.Errorf("the group lacks her move:\n%s", s.group)
	}
	s.say(s.bob, s.group, "a1")
	ann.await(`"moves":["bh8","wa1"]`)
	if logged := s.logged(); strings.Contains(logged, string(signedIn.Token)) || strings.Contains(logged, "hash=") {
		t.Errorf("a secret is in the log:\n%s", logged)
	}
}

func TestALaunchThatIsForgedStaleOrAnotherBotsIsRefused(t *testing.T) {
	s := newSite(t, setUp{mainApp: true})
	now, good := s.bot.Now(), s.ann.InitData(faketelegram.Launch{Start: "1-1"})
	for data, code := range map[string]string{
		strings.Replace(good, "Ann", "Bob", 1):                                     "launch_forged",
		strings.Replace(good, "start_param=1-1", "start_param=2-1", 1):             "launch_forged",
		strings.Replace(good, "hash=", "mash=", 1):                                 "launch_forged",
		good + "&user=%7B%22id%22%3A1%7D":                                          "launch_forged",
		"%zz":                                                                      "launch_forged",
		s.ann.InitData(faketelegram.Launch{Token: "7000000002:other"}):             "launch_forged",
		s.ann.InitData(faketelegram.Launch{At: now.Add(-time.Hour - time.Second)}): "launch_stale",
		s.ann.InitData(faketelegram.Launch{At: now.Add(time.Hour + time.Second)}):  "launch_stale",
	} {
		s.wantRefused(live.Credentials{Launch: data}, code)
	}
	s.pass(time.Hour)
	s.signIn(live.Credentials{Launch: good})
}

func TestSigningOutEndsTheLaunchesSoFar(t *testing.T) {
	s := newSite(t, setUp{mainApp: true})
	earlier := live.Credentials{Launch: s.ann.InitData(faketelegram.Launch{})}
	s.signIn(earlier)
	s.pass(time.Minute)
	s.ann.Say(s.ann.Private(), "/signout")
	s.pass(time.Minute)
	s.wantRefused(earlier, "launch_stale")
	s.signIn(live.Credentials{Launch: s.ann.InitData(faketelegram.Launch{})})
}

func TestTelegramIsAskedAboutSomeoneWhomTheRoomDoesNotKnow(t *testing.T) {
	// Each way in gives a sign-in, or else what the person was told.
	for name, enter := range map[string]func(*site, *faketelegram.User, faketelegram.Message) (live.SignIn, string){
		"app": func(s *site, who *faketelegram.User, card faketelegram.Message) (live.SignIn, string) {
			data, err := who.OpenApp(card, liveLabel)
			must(s.t, err)
			got := s.request(http.MethodPost, "sign-in", encode(live.Credentials{Launch: data}), nil)
			if got.status != http.StatusOK {
				return live.SignIn{}, got.body
			}
			return s.signIn(live.Credentials{Launch: data}), ""
		},
		"deep link": func(s *site, who *faketelegram.User, card faketelegram.Message) (live.SignIn, string) {
			must(s.t, who.Follow(card, liveLabel))
			s.pass(10 * time.Second)
			told, _ := who.Private().Newest(faketelegram.Message.FromBot)
			if told.Preview || strings.Contains(s.group.String(), "#link") {
				s.t.Errorf("a link may unfold, or is in the group: %s", told)
			}
			if len(told.Links()) == 0 {
				return live.SignIn{}, told.Text
			}
			return s.signIn(s.link(told.Links())), ""
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, setUp{mainApp: name == "app"})
			card, eve := s.say(s.ann, s.group, "/play"), s.telegram.NewStranger("Eve", "eve_looks")
			want := func(who *faketelegram.User, refusal string, questions int) {
				t.Helper()
				before := s.telegram.Calls("getChatMember")
				signedIn, told := enter(s, who, card)
				if asked := s.telegram.Calls("getChatMember") - before; asked != questions || !strings.Contains(told, refusal) ||
					(told == "") != (refusal == "") {
					t.Fatalf("%s was told %q after %d questions, want %q after %d", who.Name, told, asked, refusal, questions)
				}
				if refusal == "" {
					s.open(signedIn.Token, nil).wantScreen(showFirstTable, `"name":"`+who.Name+`"`, `"board"`)
				}
			}
			const stranger = "server that you are not in"
			want(s.ann, "", 0)
			want(eve, stranger, 1)
			// Being named by a member does not make her one.
			s.ann.Send(s.group, faketelegram.Draft{Text: "/play Eve", Picked: []*faketelegram.User{eve}})
			s.pass(10 * time.Second)
			want(eve, stranger, 1)
			s.telegram.Fail("getChatMember", 1, faketelegram.Fault{Code: http.StatusBadGateway})
			want(s.bob, "could not check", 1)
			want(s.bob, "", 1)
			want(s.bob, "", 0)
			s.bob.Leave(s.group)
			s.pass(10 * time.Second)
			want(s.bob, stranger, 1)
		})
	}
}

func TestAStartParameterGrantsNothing(t *testing.T) {
	s := newSite(t, setUp{mainApp: true})
	s.say(s.ann, s.group, "/play locked")
	eve := s.telegram.NewStranger("Eve", "eve_looks")
	for _, start := range []string{"", "1", "1-0", "1-99", "nonsense"} {
		s.open(s.signIn(launch(eve, start)).Token, nil).wantScreen(showFirstTable, `"refusal":"no_such_table"`)
	}
	s.open(s.signIn(launch(s.bob, "1-1")).Token, nil).wantScreen(showFirstTable, `"refusal":"table_locked"`)
}

func TestDiscordGivesALinkThatOnlyItsPersonSees(t *testing.T) {
	s := newSite(t, setUp{discord: true, url: "https://xobot.example"})
	channel, ann, bob := s.discord.Guild("Club").Channel(), s.discord.User("Ann"), s.discord.User("Bob")
	ann.Slash(channel, "play")
	s.pass(2 * time.Second)
	card := channel.Messages()[len(channel.Messages())-1]
	asked, pressed := ann.Slash(channel, "live"), bob.Press(card, liveLabel)
	if asked.OnlyFor != ann || pressed.OnlyFor != bob || asked.Preview || pressed.Preview || pressed.Updated {
		t.Fatalf("the links came as %+v and %+v", asked, pressed)
	}
	if button, _ := pressed.Button("Open the live board"); button.URL != pressed.Links[0] {
		t.Errorf("the button leads to %q", button.URL)
	}
	s.open(s.signIn(s.link(asked.Links)).Token, nil).wantScreen(showFirstTable, `"me":{"name":"Ann"`, "Waiting for someone")
	s.open(s.signIn(s.link(pressed.Links)).Token, nil).wantScreen(showFirstTable, `"me":{"name":"Bob"`, `"line":"join #1"`)
}

func TestDiscordIsAskedWhetherSomeoneOnAPageIsStillAMember(t *testing.T) {
	s := newSite(t, setUp{discord: true, url: "https://xobot.example"})
	channel, ann, bob := s.discord.Guild("Club").Channel(), s.discord.User("Ann"), s.discord.User("Bob")
	ann.Slash(channel, "play")
	stays, kicked := s.signIn(s.link(ann.Slash(channel, "live").Links)), s.signIn(s.link(bob.Slash(channel, "live").Links))
	channel.Guild().Kick(bob)
	page := s.open(stays.Token, nil)
	page.wantScreen(showFirstTable, "Waiting for someone")
	s.open(kicked.Token, nil).send(showFirstTable).await(`"refusal":"not_in_room"`)
	page.wantScreen(showFirstTable, "Waiting for someone")
}

func TestOnlySigningInUsesALinkUp(t *testing.T) {
	s := newSite(t, setUp{})
	link := s.link(s.say(s.ann, s.ann.Private(), "/live").Links())
	for path, want := range map[string]int{
		"#link=": http.StatusOK, "?link=": http.StatusOK, "%23link=": http.StatusNotFound, "sign-in?link=": http.StatusMethodNotAllowed,
	} {
		for _, method := range []string{http.MethodGet, http.MethodHead} {
			if got := s.request(method, path+string(link.Link), "", nil); got.status != want {
				t.Errorf("%s %s gave %d", method, path, got.status)
			}
		}
	}
	s.dial(nil).send(encode(frame{Token: link.Link})).wantClosed(closeSignedOut)
	token := s.signIn(link).Token
	s.wantRefused(link, "link_used")
	page := s.open(token, nil)
	s.say(s.ann, s.ann.Private(), "/signout")
	page.wantClosed(closeSignedOut)
	if logged := s.logged(); strings.Contains(logged, string(link.Link)) || strings.Contains(logged, string(token)) {
		t.Errorf("a token is in the log:\n%s", logged)
	}
}

func TestASignInThatCannotBeReadIsRefused(t *testing.T) {
	s := newSite(t, setUp{})
	for _, body := range []string{"", "[]", `{"link":7}`, `{"launch":"` + strings.Repeat("a", mostSignInBytes) + `"}`} {
		if got := s.request(http.MethodPost, "sign-in", body, nil); got.status != http.StatusBadRequest {
			t.Errorf("%.20s gave %d", body, got.status)
		}
	}
	s.wantRefused(live.Credentials{}, "link_used")
}
