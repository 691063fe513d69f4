// Package play is games in the chat: challenges, moves, boards and table talk. The rules of all that are package
// table's; this package reads commands and puts states and refusals into words.
package play

import (
	"slices"
	"strconv"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/paging"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
	"xobot/game"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: slices.Concat(commands(), linkCommands(), inlineCommands(), pauseCommands(), xobotCommands(), fromCommands()),
		Explain:  explain,

		Intercepts: map[string]feature.Intercept{"play": checkLevel},

		Screens: map[live.Screen]screen.Composer{live.TableScreen: composeScreen},
		Deadlines: []feature.Deadline{
			feature.When(table.Timer, func(s command.Scope, id table.ID) error { return table.OnTimer(s.Env, id, s.Bot.Loop.WasAlive) }),
			feature.When(table.Return,
				func(s command.Scope, p table.Place) error { return table.OnReturn(s.Env, p, s.Bot.Loop.WasAlive) }),
			feature.When(table.HeldBoard, func(s command.Scope, id table.ID) error {
				if t := table.State(s.Env, id); t != nil {
					t.Show()
				}
				return nil
			}),
			feature.When(table.NextGame, func(s command.Scope, id table.ID) error { return table.OnNextGame(s.Env, id) }),
			feature.When(table.CatchUp, func(s command.Scope, id table.ID) error { table.OnCatchUp(s.Env, id); return nil }),
		},
		Views: []feature.View{{
			Kind: string(table.View), Compose: compose, Threaded: moveToThread,
			Shown: func(s command.Scope, v outbox.View, receipt outbox.Receipt) {
				table.Shown(s.Env, v, receipt)
				if receipt.Unreachable {
					replaceLostThread(s, v)
					s.Tx.Fail(followRefusal(s, v, receipt))
				} else if receipt.Unnotified != 0 {
					notifyPrivately(s, v, receipt.Unnotified)
				}
			},
		}},
		Tables: []string{"tables", "players", "actions", "visitors", "aborts", "halves", "event_threads",
			"challenge_codes", "inline_offers"},
		Listeners: []feature.Listener{
			feature.After(table.Begun, wantThreads),
			feature.After(table.AskingXobot, func(s command.Scope, c *table.Consultation) {
				c.Refused = !fairplay.LetsXobotSpeak(s.Env, c.Table)
			}),
			feature.After(feature.Started, func(s command.Scope, _ struct{}) {
				table.RenewPositions(s.Env)
				table.CatchUpAll(s.Env)
			}),
			feature.After(table.Finished, freeThreads),
			feature.After(table.Finished, func(_ command.Scope, t *table.Table) { t.ScheduleNextGame() }),
			feature.On(feature.LinkOpened, followLink),
			feature.On(feature.LinkOpened, followLookLink),
			feature.After(feature.InlineAsked, offerInline),
			feature.On(table.XobotsTurnChanged, think),
			feature.On(table.Finished, think),
			feature.After(table.TimeIsShort, warnMover),
			feature.After(feature.AnsweringUnseen, answerWithBoard),
			feature.After(feature.Greeted, showAfterGreeting),
			feature.After(schedule.Resumed, func(s command.Scope, down schedule.Downtime) {
				s.Bot.Loop.Report("cannot resume a game", table.Resume(s.Env, down))
			}),
			feature.After(feature.MessageDeleted, repostDeleted),
			feature.After(feature.ChatRestored, showAgain),
			feature.After(feature.ChatMoved, func(s command.Scope, m feature.ChatMove) { table.MergeChats(s.Tx, m.Duplicate, m.Chat) }),
			feature.After(feature.LookChanged, restyle),
			feature.After(feature.LanguageChanged, retranslate),
			feature.After(feature.Blocked, declineBlocked),
			feature.After(feature.MemberLeft, leaveCommunity),
			feature.After(feature.CheckingLink, func(s command.Scope, l *feature.LinkCheck) {
				l.Conflict = l.Conflict || table.CannotMerge(s.Env, l.Into, l.From)
			}),
			feature.After(feature.Forgetting, func(s command.Scope, person room.PersonID) { table.ForgetHandles(s.Env, person) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				table.MergePeople(s.Tx, m.From, m.Into)
				s.Tx.Exec(`UPDATE inline_offers SET person_id = ? WHERE person_id = ? AND ?`, m.Into, m.From, m.Into.IsReal())
			}),
			feature.After(feature.RoomsMerged, func(s command.Scope, m feature.RoomMerge) { table.MergeRooms(s.Tx, m.From, m.Into) }),
		},
	}
}

func commands() command.Registry {
	marked, points := tableui.MarkedParam(), picker.PointParam()
	points.Kind, points.Invalid, points.Suggest = command.PointList, command.Code(game.InvalidMove), suggestPoints
	only := []command.Param{tableui.Param()}
	someone := []command.Param{{Name: "person", Kind: command.Person}, tableui.Param()}
	member := []command.Param{{Name: "member", Key: "person", Read: readPersonID, Unnamed: command.Never}, tableui.Param()}
	linkWords := map[string]string{"friend": "link", "afriend": "link", "code": "link", "share": "link"}
	return command.Registry{
		{
			Name: "play", Everyday: true, Aliases: []string{"challenge", "new"}, Section: command.Starting, OnPage: true, Run: challenge,
			Params: slices.Concat([]command.Param{{Name: "opponent", Kind: command.Person}}, termParams(), xobotParams(),
				[]command.Param{{Name: linkParam, Key: "by_link", Choices: []string{"link"}, Spellings: linkWords}, fromParam()}),
		},
		{
			Name: "join", Everyday: true, Aliases: []string{"accept"}, Section: command.Starting, OnPage: true, ForGames: true,
			Params: joinParams(), MeantBy: codeAlone, Run: join,
		},
		{
			Name: "decline", Section: command.Starting, OnPage: true, Params: []command.Param{tableui.Param(), requestParam()},
			Run: decline,
		},
		{Name: "rematch", Section: command.Starting, OnPage: true, Params: only, Run: rematch},
		{Name: "power", Section: command.Starting, OnPage: true, Run: setPower, Params: []command.Param{{
			Name: "power", Read: tableui.ReadPower, Invalid: "invalid_power",
			Suggest: command.Suggesting(tableui.ReadPower, tableui.AutoPower, "0.0625", "1", "8", "100", "1000", "10000"),
		}}},
		{Name: "amend", Params: append(termParams(), only...), Run: command.On(tableui.Named, amend)},
		{Name: "endmatch", OnPage: true, Params: only, Run: command.On(tableui.Named, endMatch)},
		{Name: "solo", OnPage: true, Params: only, Run: command.On(tableui.Named, playXobotInstead)},

		{Name: "move", Section: command.Playing, Bare: []string{"point", "number"}, Run: move, Params: []command.Param{
			points, {Name: "number", Key: "declared", Read: readCount}, marked,
		}},
		{Name: "pick", Run: command.On(tableui.OwnGame, pick), Params: []command.Param{picker.HalfParam(), marked}},
		{
			Name: "black", Section: command.Playing, OnPage: true, Params: only,
			Run: acting(game.Action{Kind: game.TakeColour, Colour: game.Black}),
		},
		{
			Name: "white", Section: command.Playing, OnPage: true, Params: only,
			Run: acting(game.Action{Kind: game.TakeColour, Colour: game.White}),
		},
		{Name: "swap", Section: command.Playing, OnPage: true, Run: command.On(tableui.OwnGame, swap), Params: []command.Param{
			{Name: "instead", Choices: command.Choices(game.PlaceTwo, game.OfferTen)}, tableui.Param(),
		}},
		{Name: "offers", Section: command.Playing, OnPage: true, Run: command.On(tableui.OwnGame, declare), Params: []command.Param{
			{Name: "number", Read: readCount}, marked,
		}},
		{Name: "pass", Section: command.Playing, OnPage: true, Params: only, Run: acting(game.Action{Kind: game.Pass})},
		{Name: "undo", Section: command.Playing, OnPage: true, Params: only, Run: command.On(tableui.OwnGame, undo)},
		{Name: "draw", Section: command.Playing, OnPage: true, Params: only, Run: acting(game.Action{Kind: game.AskDraw})},
		{Name: "grant", OnPage: true, Run: command.On(tableui.OwnGame, grantNamed), Params: []command.Param{
			requestParam(), tableui.Param(),
		}},
		{Name: "resign", Everyday: true, Section: command.Playing, Params: only, Run: command.On(tableui.OwnGame, resign)},
		{Name: "concede", OnPage: true, Params: only, Run: command.On(tableui.OwnGame, concede)},
		{Name: "dismiss", Run: dismiss, EvenBanned: true},
		{Name: "abort", Aliases: []string{"cancel"}, Section: command.Playing, OnPage: true, Params: only, Run: abort},
		{Name: "board", Everyday: true, Section: command.Playing, Params: only, Run: command.On(tableui.Resolve, visit)},
		{Name: "put", OnPage: true, Run: command.On(tableui.OwnGame, put), Params: []command.Param{picker.PointParam(), marked}},
		{Name: "courtesy", OnPage: true, Params: only, Run: command.On(tableui.Named, sendCourtesy)},

		{Name: "games", Everyday: true, Section: command.AtTable, Run: listGames},
		{Name: "leave", Section: command.AtTable, Params: only, Run: command.On(attended, leave)},
		{Name: "watch", Section: command.AtTable, Params: only, Run: watch},
		{Name: "lock", Section: command.AtTable, Params: only, Run: command.On(attended, setLock(true, "table.locked"))},
		{Name: "unlock", Section: command.AtTable, Params: only, Run: command.On(attended, setLock(false, "table.unlocked"))},
		{Name: "invite", Section: command.AtTable, Params: someone, Run: offeringLink(aboutSomeone("admit", invite))},
		{Name: "admit", Params: member, Run: aboutSomeone("admit", invite)},
		{Name: "kick", Section: command.AtTable, Params: someone, Run: aboutSomeone("eject", kick)},
		{Name: "eject", Params: member, Run: aboutSomeone("eject", kick)},
		{
			Name: "say", Section: command.AtTable, OnPage: true, Params: []command.Param{{Name: "remark", Kind: command.Verbatim}, marked},
			Run: say,
		},
		{Name: "history", Section: command.Club, Run: history, Params: []command.Param{
			{Name: "person", Key: "whose_games", Kind: command.Person}, paging.Param(), paging.WhoseParam(),
		}},
	}
}

func readCount(word string) (string, bool) {
	_, err := strconv.ParseUint(word, 10, 16)
	return word, err == nil
}

func readPersonID(word string) (string, bool) {
	_, err := strconv.ParseUint(word, 10, 63)
	return word, err == nil
}

func acting(action game.Action) command.Handler {
	return command.On(tableui.OwnGame, func(c *command.Call, t *table.Table) error { return act(c, t, action) })
}
