package bot

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// These tests walk the database's own schema, so that a new SQL table or column cannot be overlooked.

func (c *club) list(sql string, args ...any) (values []string) {
	c.t.Helper()
	c.must(c.bot.look(c.t.Context(), func(s command.Scope) { values = store.Column[string](s.Tx, sql, args...) }))
	return values
}

func (c *club) sqlTables() []string {
	c.t.Helper()
	return c.list(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'goose_*'`)
}

func TestEverySQLTableBelongsToOneFeature(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	declared := map[string]int{}
	for _, f := range append(features(), c.bot.dispatcher.Feature()) {
		for _, name := range f.Tables {
			declared[name]++
		}
	}
	for _, name := range c.sqlTables() {
		if declared[name] != 1 {
			t.Errorf("%s is in the Tables of %d features", name, declared[name])
		}
		delete(declared, name)
	}
	for name := range declared {
		t.Errorf("a feature has %s in its Tables, but the schema does not", name)
	}
}

// tablesInSQL finds a keyword with the tables after it, as in "JOIN a" or "FROM a x, b".
var tablesInSQL = regexp.MustCompile(
	`\b(?:FROM|JOIN|INTO|UPDATE(?: OR [A-Z]+)?)\s+([a-z_]+(?:(?: AS)? [a-z]\w*)?(?:,\s+[a-z_]+(?: [a-z]\w*)?)*)`)

// packagesNaming gives, for each name that stands as a table in a string of the module's source, the folders that have one.
func packagesNaming() (map[string]map[string]bool, error) {
	found := map[string]map[string]bool{}
	return found, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != ".." && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				continue
			}
			for _, match := range tablesInSQL.FindAllStringSubmatch(literal.Value, -1) {
				for aliased := range strings.SplitSeq(match[1], ",") {
					name := strings.Fields(aliased)[0]
					if found[name] == nil {
						found[name] = map[string]bool{}
					}
					found[name][filepath.Dir(path)] = true
				}
			}
		}
		return nil
	})
}

func TestEverySQLTableIsNamedByOnePackage(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	naming, err := packagesNaming()
	c.must(err)
	for _, name := range c.sqlTables() {
		if len(naming[name]) != 1 {
			t.Errorf("%s is named by %d packages: %v", name, len(naming[name]), slices.Sorted(maps.Keys(naming[name])))
		}
	}
}

// The person "vip" and the guild's room have ids that no other number in the database is likely to equal.
const vipID, guildID = 7654321, 8765432

// fullClub has rows in every table. Each column that can refer to a person refers to vip in one of them, and each that can
// refer to a room refers to the guild's. The guild's platform is failing, so its last messages are still in the outbox.
func fullClub(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, withLiveBoard)}
	const named = vipName + " aka @" + vipHandle
	r.steps(
		fmt.Sprintf(`UPDATE sqlite_sequence SET seq = %d WHERE name = 'people'`, vipID-1),
		fmt.Sprintf(`UPDATE sqlite_sequence SET seq = %d WHERE name = 'rooms'`, guildID-1),
		"vip: /play <@bob> first", "bob: /join", "vip, bob: h8 | a1 | i8 | a3 | j8 | a5 | k8 | a7 | l8",
		"boss: /tournament create Past format=swiss rounds=1 game=classic", "vip, bob: /tournament join | /tournament join",
		"boss: /tournament start", "vip, bob: /board | /resign",
		// The other platform has a room and a person with rows of their own, to be merged into.
		"anna in group: /play <@gus> first", "gus in group: /join | /resign", "anna in group: /settings theme=dark | /puzzle",
		"+31d",
		"boss: /mod set puzzle=13:00 pages=on", "+1h",
		"boss: /tournament create Us vs Them boards=1 game=classic", "vip, bob: /team join Us | /team join Them",
		"boss: /tournament start Us vs Them", "bob: /resign",
		"boss: /tournament create Barring game=classic", "vip: /tournament join", "boss: /tournament remove <@vip>",
		"boss: /tournament create Coming game=classic", "vip: /tournament join Coming",
		"bob: /tournament join Coming", "boss: /director swap <@bob> <@vip> "+named+" asked | /mod confirm",
		"boss: /season create Spring | /season add T1 | /defaults pause=2m",
		"boss: /mod set moderator=<@vip>", "vip: /mod ban <@troll> rude to "+vipName,
		"boss: /mod result #1 <@bob> "+named+" cheated", "boss: /mod confirm",
		"boss: /mod purge <@bob> | /mod confirm", "+1s", fmt.Sprintf(`UPDATE purges SET person_id = %d`, vipID),
		"vip: /block <@troll>", "bob: /block <@vip>",
		"vip: /show #1", "vip: /review #1", "vip: /analyse #1",
		"vip in dm: /show (;GM[4]SZ[15];B[hh]C[by "+vipName+"])", "vip in dm: [Keep as a study]",
		"vip: /learn | j8 | /learn", "anna in group: /learn | j8",
		"vip: /puzzle hard | /puzzle solution | /puzzle easier",
		"vip: /play <@cat> first", "cat: /join", "vip: /abort",
		"gil: /play <@vip> first", "vip: /join", "gil: h8 | /resign | /show",
		"dan: /play <@eve> first untimed", "eve: /join", "dan, eve: h8 | h9 | i8 | i9 | a1 | a2 | b1 | b2 | o1 | o2",
	)
	r.steps(
		fmt.Sprintf("vip in side: /watch #%d", r.latest("guild", "dan").ID),
		"vip: /play <@cat> first untimed", "cat: /join", "vip: h8 | /settings theme=dark",
		"fay in far: /play @"+vipHandle, "fay in far: /play link",
		fmt.Sprintf(`INSERT INTO inline_offers (token, person_id, terms, at) VALUES ('t', %d, '', 1)`, vipID),
		"vip in dm: /live | /link | /forget", "boss: /mod link | [Show me the code]",
		// These would take a real search, a review that is still running, a platform that withholds a permission, and a dead shard.
		fmt.Sprintf(`INSERT INTO puzzles (room_id, table_id, name, rule, moves, kind, length, rating)
			VALUES (%d, 1, 'five', 'classic', 'h8 a1 i8 a2 j8 a3 k8 a4', 'vcf', 1, 800)`, guildID),
		fmt.Sprintf(`INSERT INTO views (kind, subject, chat_id) SELECT 'progress', %d, id FROM chats WHERE key = 'main'`, vipID),
		`INSERT INTO studies (view_id, person_id, title, again) SELECT id, subject, 'Reviewing', '' FROM views WHERE kind = 'progress'`,
		`INSERT INTO hindrances SELECT id, 0, 1, 1, 1, '', '' FROM chats WHERE key = 'far'`,
		`INSERT INTO shard_outages VALUES ('guild', 'elsewhere', 1)`,
		// This would take more games at once than the explorer counts in a step.
		`INSERT INTO explorer_queue VALUES (1)`,
		// This would take a longer game.
		`INSERT INTO engine_matches VALUES (1, 0, 0, 1, 1)`,
		// This would take a platform with threads.
		`INSERT INTO event_threads SELECT id, id, 1, 1, 1, 0 FROM chats WHERE key = 'side'`,
		"boss: /mod result #1 <@vip> "+named+" did not cheat", "vip: /mod void #2 says "+named,
		// These would take two uploads, one of them not yet confirmed.
		fmt.Sprintf(`INSERT INTO listed_names (room_id, key, name, elo, person_id) VALUES (%d, lower('%s'), '%[2]s', 1500, NULL),
			(%[1]d, 'z', 'Z', 1600, %[3]d)`, guildID, vipName, vipID),
		fmt.Sprintf(`INSERT INTO arrivals (listed_id, person_id) VALUES (1, %d)`, vipID),
		fmt.Sprintf(`INSERT INTO imports (room_id) VALUES (%d)`, guildID),
		fmt.Sprintf("INSERT INTO import_parts VALUES (1, 1, '%d\t1600\tZ\n')", vipID),
		// This is kept only while a purge is under way.
		`INSERT INTO purged_podiums SELECT id, month, 'points' FROM purges`,
		"failing",
		"vip: /profile | /top | /export #1 | /say hello",
		"  SELECT count(*) > 0 FROM outbox WHERE instr(letter, '"+vipName+"') -> 1",
	)
	return r
}

// sqlColumn is a column of the schema, with the table that its foreign key leads to, if it has one.
type sqlColumn struct{ table, name, parent string }

func (c sqlColumn) String() string { return c.table + "." + c.name }

func (c *club) sqlColumns() (columns []sqlColumn) {
	c.t.Helper()
	for _, table := range c.sqlTables() {
		for _, name := range c.list(`SELECT name FROM pragma_table_info(?)`, table) {
			parent := query[string](c, `SELECT "table" FROM pragma_foreign_key_list(?) WHERE "from" = ?`, table, name)
			columns = append(columns, sqlColumn{table, name, parent})
		}
	}
	return columns
}

// ids gives those of vipID and guildID that a column can hold. One whose name ends in "_id" is taken for a person's
// until it has a foreign key, or is listed here.
func (c sqlColumn) ids() []int {
	switch {
	case c.name == "subject" && c.table != "views":
		return []int{vipID, guildID}
	case c.parent == "rooms" || c.name == "room_id":
		return []int{guildID}
	case c.parent == "people" || c.name == "person_id" || slices.Contains([]string{"subject", "look_of", "winner"}, c.name):
		return []int{vipID}
	case c.parent != "" || slices.Contains([]string{"table_id", "match_id", "event_id", "fallback_chat_id"}, c.name):
		return nil
	case strings.HasSuffix(c.name, "_id"):
		return []int{vipID}
	default:
		return nil
	}
}

// holding gives the values of a column in which a pattern is found.
func (c *club) holding(column sqlColumn, pattern *regexp.Regexp) []string {
	c.t.Helper()
	values := c.list(fmt.Sprintf(`SELECT DISTINCT coalesce(CAST(%q AS TEXT), '') FROM %q`, column.name, column.table))
	return slices.DeleteFunc(values, func(value string) bool { return !pattern.MatchString(value) })
}

func idPattern(id int) *regexp.Regexp { return regexp.MustCompile(`\b` + strconv.Itoa(id) + `\b`) }

var namePattern = regexp.MustCompile(`(?i)` + vipName + `|` + vipHandle)

// expectNowhere searches every column, whatever it is for.
func (c *club) expectNowhere(pattern *regexp.Regexp) {
	c.t.Helper()
	for _, column := range c.sqlColumns() {
		for _, value := range c.holding(column, pattern) {
			c.t.Errorf("%s still has %s: %.600s", column, pattern.FindString(value), value)
		}
	}
}

// If this fails for a new table or column, add the steps that fill it to fullClub.
func TestTheFullClubLeavesNothingOut(t *testing.T) {
	r := fullClub(t)
	for _, table := range r.sqlTables() {
		if query[int](r.club, `SELECT count(*) FROM `+table) == 0 {
			t.Errorf("%s is empty", table)
		}
	}
	for _, column := range r.sqlColumns() {
		for _, id := range column.ids() {
			if len(r.holding(column, idPattern(id))) == 0 {
				t.Errorf("no row has %d in %s", id, column)
			}
		}
	}
	for _, column := range []sqlColumn{
		{table: "members", name: "name"}, {table: "accounts", name: "handle"}, {table: "tables", name: "guest_handle"},
		{table: "exhibits", name: "sgf"}, {table: "proposals", name: "reason"}, {table: "mod_log", name: "detail"},
	} {
		if len(r.holding(column, namePattern)) == 0 {
			t.Errorf("no row names vip in %s", column)
		}
	}
}

func TestForgetLeavesNoIDNameOrHandle(t *testing.T) {
	r := fullClub(t)
	r.steps("vip in dm: [Yes, erase me]", "  = I have forgotten you")
	r.expectNowhere(idPattern(vipID))
	r.expectNowhere(namePattern)
	// The private chat goes once it has had time to take the goodbye.
	r.steps("working", "+1m")
	r.expectNowhere(regexp.MustCompile(`\bvip\b`))
}

func TestForgetTakesANameOutOfReasonsThatWaitToBeSent(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps(
		"vip: /play <@bob> first", "bob: /join | /resign", "vip in dm: /forget", "failing",
		"boss: /mod void #1 "+vipName+" cheated | /mod confirm", "vip in dm: [Yes, erase me]",
	)
	r.expectNowhere(namePattern)
}

func TestLinkLeavesNoIDOfTheOldPerson(t *testing.T) {
	r := fullClub(t)
	r.steps("anna in group-dm: /link", "vip in dm: /link CODE")
	r.expectNowhere(idPattern(vipID))
}

func TestModLinkLeavesNoIDOfTheOldRoom(t *testing.T) {
	r := fullClub(t)
	r.steps("boss in group: /mod link | [Show me the code]", "boss: /mod link CODE")
	r.expectNowhere(idPattern(guildID))
}

func TestForgetErasesAWaitingFileThatHasTheName(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("ann", "/play")
	for _, content := range []string{"(;PB[Zoë];B[hh])", "3,Zoë,1200\n", "Rated: 1\nZoë: 1200 → 1480 Elo\n"} {
		c.must(c.bot.look(context.Background(), func(s command.Scope) {
			in := room.LoadChat(s.Tx, store.Value[room.ChatID](s.Tx, `SELECT id FROM chats`))
			outbox.Send(s.Env, in.ID, outbox.Outgoing{Message: chat.Message{File: &chat.File{Name: "x.txt", Content: []byte(content)}}})
			files := func() int { return store.Value[int](s.Tx, `SELECT count(*) FROM outbox WHERE length(file)`) }
			before := files()
			outbox.ForgetName(s.Tx, room.Member{Room: room.OfCommunity(s.Tx, in.Network, in.Community), Person: vipID, Name: "Zoë"})
			if after := files(); before != 1 || after != 0 {
				t.Errorf("%q: %d files, and then %d", content, before, after)
			}
		}))
	}
}

func TestForgetLeavesOthersWaitingMessagesWhole(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("ann", "/play")
	// These are another account's name, a key of a figure's JSON, and a property of SGF.
	for _, name := range []string{"bob", "Board", "B"} {
		c.must(c.bot.look(context.Background(), func(s command.Scope) {
			in := room.LoadChat(s.Tx, store.Value[room.ChatID](s.Tx, `SELECT id FROM chats`))
			m := command.Message(chat.Text{{Kind: chat.Ping, Value: "bob", User: chat.User{ID: "other-bob", Name: "bob"}}})
			m.Figure, m.File = &outbox.Figure{}, &chat.File{Name: "x.sgf", Content: []byte("(;PB[x];B[hh])")}
			outbox.Send(s.Env, in.ID, m)
			waiting := func() string { return store.Value[string](s.Tx, `SELECT letter FROM outbox WHERE letter != ''`) }
			before := waiting()
			outbox.ForgetName(s.Tx, room.Member{Room: room.OfCommunity(s.Tx, in.Network, in.Community), Person: vipID, Name: name})
			if after := waiting(); before == "" || after != before {
				t.Errorf("forgetting %s turned %s into %s", name, before, after)
			}
		}))
	}
}
