package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/room"
)

// importList has the admin attach a file to /mod import, and checks the answer as a transcript would.
func (r *reading) importList(file string, then ...string) {
	r.t.Helper()
	r.attachList(&chat.Attachment{Fetch: func(context.Context, int64) ([]byte, error) { return []byte(file), nil }}, then...)
}

func (r *reading) attachList(file *chat.Attachment, then ...string) {
	r.t.Helper()
	s, in := r.place("", "boss")
	event, before := r.typed(s, in, "boss", "/mod import"), len(s.since(0))
	event.Attachment = file
	r.submit(s, event)
	if r.fresh = s.since(before); r.fresh[0].Code != "" {
		r.refusals = []string{r.fresh[0].Code}
	}
	r.steps(then...)
}

// callAs has an account use the bot under a name, and checks what comes of it.
func (r *reading) callAs(account, name string, then ...string) {
	r.t.Helper()
	s, in := r.place("", account)
	event, before := r.typed(s, in, account, "/help"), len(s.since(0))
	event.From.Name = name
	r.submit(s, event)
	r.fresh = s.since(before)
	r.steps(then...)
}

func newMovingClub(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann, bob, boss: /help | /help | /help")
	return r
}

// assignedElos is the check of all the ratings that have been given, in the order of the people's arrival.
func assignedElos(want string) string {
	return `  SELECT coalesce(group_concat(name || '=' || elo, ' '), 'none') FROM members WHERE elo_assigned -> ` + want
}

func TestAListIsPreviewedImportedAndThenChangesNothing(t *testing.T) {
	r := newMovingClub(t)
	const file = "Our club\nName;Elo\nANN;1 480\n\nbob;1200\nZoe;1700\nYan;\n"
	r.steps("ann: /mod import", "  ! not_moderator", "boss: /mod import", "  ! attach_a_list")
	r.importList(file, "  = Get their listed rating: 2\nann: 1200 → 1480 Elo", "  = approval: 1\nline 6: Zoe · 1700",
		"  = not a player with a rating: 1\nline 7: Yan", assignedElos("none"),
		"boss: [Confirm]", "  = boss imported a rating list (ratings set: 2)",
		"  = Names that wait: 1", assignedElos("ann=1480 bob=1200"),
		"boss: /top", "  = 1. ann · 1480? · 0 games\n2. bob · 1200? · 0 games",
		"ann: /play <@bob> first", "bob: /join", "ann, bob: h8 | /resign", "ann: /top gain", "  = ann · +5 ·")
	r.importList(file, "  = This list changes nothing", "  = left alone: 2", "boss: /mod confirm", "  ! nothing_to_confirm",
		assignedElos("ann=1485 bob=1195"))
	r.importList("name,elo\nann,1480\nbob,1300\nzoe,1750", "  = a new figure replaces their rating: 1\nbob: 1195 → 1300",
		"boss: /mod confirm", assignedElos("ann=1485 bob=1300"), "  SELECT elo FROM listed_names WHERE key = 'zoe' -> 1750",
		"  SELECT count(*) FROM ledger WHERE reason = 'import' -> 3", "  SELECT count(*) FROM imports -> 0")
}

func TestAListThatCannotBeUsedNamesTheCause(t *testing.T) {
	r := newMovingClub(t)
	for file, cause := range map[string]string{
		"name,elo\nann,1480\nbob,high":         "Line 3 has “high” for a rating. Write a number from 100 to 4000",
		"name,elo\nann,1480\nANN,1500":         "line 2 has “ann · 1480”, and line 3 has “ANN · 1500”. Delete one",
		"name,elo\nzoe,1480\nann,999\nZoe,999": "line 2 has “zoe · 1480”, and line 4 has “Zoe · 999”",
		"id,name,elo\n3,,1480\n,ann,1500":      "line 2 has “id 3 · 1480”, and line 3 has “ann · 1500”",
		"name,Elo,Rating\nann,1480,1500":       "Line 1 has two rating columns, “Elo” and “Rating”",
		"ann,1480":                             "line 1 is “ann,1480”. Head them name",
		"name,elo\nNov\xe1k,1480":              "save it as “CSV UTF-8”",
	} {
		r.importList(file, "  ! unreadable_list", "  = "+cause, "  SELECT count(*) FROM imports -> 0")
	}
	r.attachList(&chat.Attachment{Size: 5 << 20}, "  ! unreadable_list", "  = over 4 MB")
	r.attachList(&chat.Attachment{Fetch: func(context.Context, int64) ([]byte, error) { return nil, errors.New("gone") }},
		"  ! download_failed")
	r.importList("name,elo\nann,1480\nann,1480", "  = listed rating: 1", "+10m", "  SELECT count(*) FROM import_parts -> 0",
		"boss: /mod confirm", "  ! nothing_to_confirm")
}

func TestALaterArrivalWaitsForApproval(t *testing.T) {
	r := newMovingClub(t)
	const file = "name,elo\nZoe,1700\nann,1480\n"
	r.steps("boss: /mod set moderator=<@bob>", "bob in dm: /help", "UPDATE people SET home_room_id = 2")
	r.importList(file, "boss: /mod confirm", "ann: /play <@zoe> first", "  not club's list",
		"zoe: /join", "  = zoe, the club's list has your name with 1700 Elo", "  to dm-bob the club's list has your name",
		"ann, zoe: h8 | /resign", "  not club's list", "zoe: [Approve zoe]", "  ! not_moderator")
	r.callAs("max", "ZOE", "  = ZOE, the club's list", "  pings max",
		"boss: /mod arrivals", "  = zoe, listed as Zoe: 1195 → 1700 Elo",
		"  buttons Approve zoe | Reject | Approve ZOE | Reject | Names that wait: 1",
		"boss: /mod arrivals reject <@max>", "  = does not belong to ZOE")
	r.callAs("max", "max")
	r.callAs("max", "ZOE", "  not club's list")
	r.callAs("max", "max", "boss: /mod arrivals approve <@max>", "  ! no_such_arrival")
	// The list again is no way round the approval.
	r.importList(file, "  = This list changes nothing", "  = Still wait for approval",
		"boss in far: /mod arrivals approve arrival=1", "  ! no_such_arrival",
		"boss: [Approve zoe]", "  = zoe: 1195 → 1700 Elo", assignedElos("ann=1485"),
		"boss: [Confirm]", "  = boss gave zoe a listed rating of 1700", assignedElos("ann=1485 zoe=1700"),
		"boss: [Approve zoe] old", "  ! no_such_arrival", "boss: /mod arrivals", "  = Nobody is waiting")
	// Nor is taking the name of someone who has given it up.
	r.callAs("ann", "Annie")
	r.callAs("max", "ann", "  not club's list")
	r.importList(file, "  = This list changes nothing")
}

func TestSomeoneWhoArrivesDuringAPreviewIsNoticed(t *testing.T) {
	r := newMovingClub(t)
	r.importList("name,elo\nzoe,1700", "zoe: /help", "boss: /mod confirm", assignedElos("none"), "zoe: /profile", "  = club's list")
}

func TestAListedNameIsGivenOrDropped(t *testing.T) {
	r := newMovingClub(t)
	r.callAs("twin", "Bob")
	const file = "name,elo\nAnna Nováková,1480\nbob,1500\nYan,900\nZoe,1700\n"
	r.importList(file, "  = Match several people, so wait for /mod arrivals give: 1\nline 3: bob · 1500", "boss: /mod confirm",
		"bob: /help", "  not club's list", "boss: /mod arrivals | [Names that wait: 4]", "  = Anna Nováková · 1480",
		"boss: /mod arrivals give <@ann>", "  ! name_a_listed_name", "boss: /mod arrivals give <@ann> Hana", "  ! not_listed",
		"boss: /mod arrivals give <@ann> ANNA NOVÁKOVÁ", "  = ann: 1200 → 1480", assignedElos("none"), "boss: /mod confirm",
		"boss: /mod arrivals give <@bob> bob | /mod confirm", assignedElos("ann=1480 bob=1500"),
		"boss: /mod arrivals give <@twin> bob", "  = That name was given to bob")
	r.importList(file, "  = This list changes nothing")
	r.importList("name,elo\nAnna Nováková,1490", "  = Anna Nováková = ann: 1480 → 1490",
		"boss: /mod arrivals drop yan | /mod confirm", "  SELECT group_concat(name) FROM listed_names WHERE person_id ISNULL -> Zoe",
		"boss: /mod arrivals drop nobody", "  ! not_listed", "boss: /mod arrivals drop | /mod confirm",
		"zoe: /help", "  not club's list", "boss: /mod arrivals list", "  ! no_names_wait", assignedElos("ann=1480 bob=1500"))
}

func TestAModeratorNeedNotTypeAListedNameExactly(t *testing.T) {
	r := newMovingClub(t)
	r.callAs("jirka", "Jiri Novak")
	r.importList("name,elo\nJiří Novák,1480\nJiří Novák ml.,1300\nPäts Tõnis,1700\n@ann,1600", "boss: /mod confirm",
		assignedElos("ann=1600"), "boss: /mod arrivals approve all", "  ! name_someone", "  = To take in many at once",
		"boss: /mod arrivals give <@jirka> novak", "  ! which_listed_name", "  = Jiří Novák ml. · 1300",
		"boss: /mod arrivals give <@jirka> Jiri Novak", "  = Jiří Novák · 1480", "boss: /mod confirm",
		"boss: /mod arrivals give tonis pats @bob | /mod confirm", "  = bob: 1200 → 1700",
		"boss: /mod arrivals drop novak", "  = Jiří Novák ml. · 1300")
}

func TestOnlyXobotsOwnIDsCount(t *testing.T) {
	r := newMovingClub(t)
	// The people are ann 3, bob 4, boss 5, a second bob 6, one whose name is a formula 7, and a stranger 8.
	r.callAs("twin", "bob")
	r.callAs("sum", "=SUM(A1);+1")
	r.steps("fay in far: /help")
	r.importList("id,elo\n3,1480\n8,1500\n1,1500\n123456789012345678901,1500", "  = ann: 1200 → 1480", "  = here matches: 3")
	r.importList("id,name,elo\n4,ann,1480\n5,zoe,1500\n6,bob,1600\n3,,1700",
		"  = listed rating: 1\nann: 1200 → 1480", "  = line 3: zoe", "  = give: 1\nline 4: bob", "  = matches: 1\nline 5: id 3")
	own, err := csvfile.Write([][]string{
		{"id", "name", "elo", "games"}, {"3", "ann", "1480", "0"}, {"4", "bob", "1500", "0"}, {"6", "bob", "1600", "0"},
		{"7", csvfile.Text("=SUM(A1);+1"), "1700", "0"}, {"5", "ann", "1800", "0"},
	})
	r.must(err)
	r.importList(string(own), "  = another name here: 1\nline 6: id 5 · ann · 1800", "boss: /mod confirm",
		assignedElos("ann=1480 bob=1500 bob=1600 =SUM(A1);+1=1700"))
}

func TestAPreviewedListFollowsLinksAndForgetting(t *testing.T) {
	r := newMovingClub(t)
	r.steps("vip: /help", "anna in group: /help")
	r.importList("name,elo\nann,1480\n"+vipName+",1500\nbob,1600", "vip in dm: /forget | [Yes, erase me]")
	r.expectNowhere(namePattern)
	r.steps("anna in group-dm: /link", "ann in dm: /link CODE", "boss: /mod confirm", assignedElos("bob=1600 ann=1480"))
}

// longList gives a file of so many rows. Those whose number is below seen are given to the club as members first.
func (r *reading) longList(rows, seen int) string {
	name := func(i int) string { return fmt.Sprint("Hráč Příjmení ", i) }
	r.must(r.bot.write(func(s command.Scope) {
		_, in := r.place("", "")
		for i := range seen {
			room.Identify(s.Tx, s.Now, "guild", in, chat.User{ID: chat.UserID(strconv.Itoa(i)), Name: name(i)})
		}
	}))
	file := []string{"name,elo"}
	for i := range rows {
		file = append(file, fmt.Sprintf("%s,%d", name(i), 1000+i%1000))
	}
	return strings.Join(file, "\n")
}

// expectLongList checks that each of a longList's rows has been entered once.
func (r *reading) expectLongList(rows, seen int) {
	r.t.Helper()
	r.steps(fmt.Sprint("  SELECT count(*) FROM ledger -> ", seen), fmt.Sprint("  SELECT count(*) FROM listed_names -> ", rows),
		fmt.Sprint("  SELECT count(*) FROM members WHERE elo_assigned AND elo = 1000 + substr(name, 15) % 1000 -> ", seen),
		"  SELECT count(*) FROM imports -> 0", "  SELECT count(*) FROM mod_log -> 1")
}

func TestALongImportGoesOnAfterEachStop(t *testing.T) {
	r := newMovingClub(t)
	file := r.longList(5000, 2500)
	r.importList(file, "  = approval: 2500", "  file import-preview.txt line 5001: Hráč Příjmení 4999 · 1999", "restart 1s",
		"boss: /mod confirm", "  = will say when")
	r.importList(file, "  ! import_under_way")
	entered := 0
	for _, pause := range []string{"+0s", "+230ms", "+1s", "+2s"} {
		r.steps(pause, "restart 0s")
		before := entered
		if entered = query[int](r.club, `SELECT count(*) FROM listed_names`); entered <= before || entered == 5000 {
			t.Fatalf("after %s, %d rows are entered", pause, entered)
		}
	}
	r.steps("+5s", "  = rating list is in")
	r.expectLongList(5000, 2500)
	r.steps("boss: /mod arrivals drop | /mod confirm", "restart 0s", "+1s", "  SELECT count(*) FROM listed_names -> 2500")
}

func TestTheLongestPreviewNamesEveryRow(t *testing.T) {
	r := newMovingClub(t)
	r.importList(r.longList(10_000, 0), "  = approval: 10000")
	if named := bytes.Count(r.fresh[0].File.Content, []byte("\nline ")); named != 10_000 {
		t.Errorf("%s names %d rows", r.fresh[0].File.Name, named)
	}
}

func TestTheExportedPlayersImportBack(t *testing.T) {
	r := newMovingClub(t)
	r.callAs("twin", "bob")
	r.callAs("sum", "@x;=1")
	r.steps("boss: /mod elo <@bob> 1500 | /mod confirm", "boss: /mod export players")
	exported := string(r.fresh[len(r.fresh)-1].File.Content)
	r.steps("boss: /mod elo <@bob> 900 | /mod confirm")
	r.importList(exported, "  = listed rating: 5", "boss: /mod confirm",
		assignedElos("ann=1200 bob=1500 boss=1200 bob=1200 @x;=1=1200"))
}

// endsAfter is a context that ends once it has been asked so many times, counting from the first write to it.
type endsAfter struct {
	context.Context
	checks  int
	written bool
}

func (e *endsAfter) Write(p []byte) (int, error) { e.written = true; return len(p), nil }

func (e *endsAfter) Err() error {
	if e.written {
		e.checks--
	}
	if e.checks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedCommandLineIsFinishedByTheNextOrByTheBot(t *testing.T) {
	for steps := range 4 {
		t.Run(fmt.Sprint("after ", steps, " steps"), func(t *testing.T) {
			r := newMovingClub(t)
			file := r.longList(1000, 500)
			run := func(ctx context.Context, apply bool, report io.Writer) error {
				return ImportRatings(ctx, r.database, RatingImport{List: strings.NewReader(file), Apply: apply}, report)
			}
			if err := run(t.Context(), false, io.Discard); err == nil || !strings.Contains(err.Error(), "stop it") {
				t.Errorf("beside a running bot: %v", err)
			}
			r.stop()
			ending := &endsAfter{Context: t.Context(), checks: steps}
			err := run(ending, true, ending)
			if err == nil || !strings.Contains(err.Error(), "interrupted") {
				t.Fatalf("got %v", err)
			}
			if steps%2 == 0 {
				r.must(run(t.Context(), true, io.Discard))
			}
			// The command line keeps real time.
			r.start(time.Now().Add(time.Second))
			r.steps("+2s")
			r.expectLongList(1000, 500)
		})
	}
}
