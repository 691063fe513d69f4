package movein

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// Offline is an import by the operator, on a database that no bot is running on.
type Offline struct {
	DB *store.DB
	// Room is an id or a name, and may be empty where there is one besides the lobby.
	Room string
	// Report gets the preview, and then what came of it.
	Report io.Writer
}

// Run previews a list and, if apply is set, imports it. What it leaves undone, the next Run or the bot's next start finishes.
func (o Offline) Run(ctx context.Context, file []byte, apply bool) error {
	var in room.ID
	if err := o.transact(func(s command.Scope) (err error) {
		if in, err = findRoom(s.Tx, o.Room); err == nil && apply && underWay(s.Tx, in) != 0 {
			return o.say("First finishing an import that was interrupted.")
		}
		return err
	}); err != nil {
		return err
	}
	if apply {
		if err := o.finish(ctx, in); err != nil {
			return err
		}
	}
	var p plan
	if err := o.transact(func(s command.Scope) (err error) {
		var fault *ratinglist.Fault
		if p, fault = makePlan(s.Tx, in, room.Members(s.Tx, in), file); fault != nil {
			return errors.New("nothing is imported. " + describeFault(s.Printer, fault).String())
		}
		_, err = fmt.Fprintf(o.Report, "Room %s\n\n%s\n\n", describeRoom(s.Tx, in), p.describe(s.Printer, true))
		return err
	}); err != nil {
		return err
	}
	parts, counts := p.parts(), p.tally()
	switch {
	case len(parts) == 0:
		return o.say("This list changes nothing.")
	case !apply:
		return o.say("This is a preview, and nothing has changed. Add --yes to import the list.")
	}
	if err := o.transact(func(s command.Scope) error {
		id := storeImport(s.Tx, in, parts)
		id.confirm(s.Tx, in)
		importDue.Set(s.Tx, id, s.Now)
		modlog.Entry{Kind: "import_offline", Amount: strconv.Itoa(counts.Rated)}.
			Write(&command.Call{Scope: s, Speaker: room.Speaker{Room: in}})
		return nil
	}); err != nil {
		return err
	}
	if err := o.finish(ctx, in); err != nil {
		return err
	}
	return o.say(fmt.Sprintf("Imported. Ratings set: %d. Names that wait in /mod arrivals: %d.", counts.Rated, counts.Waiting))
}

func (o Offline) say(line string) error {
	_, err := fmt.Fprintln(o.Report, line)
	return err
}

func (o Offline) transact(work func(command.Scope) error) error {
	return o.DB.Transact(func(tx *store.Tx) error {
		return work(command.Scope{Env: env.Env{Tx: tx, Now: time.Now()}, Printer: text.In(text.Default)})
	})
}

// finish takes all the steps that a room's list has left. Nobody waits for the writer, so they are larger than the bot's.
func (o Offline) finish(ctx context.Context, in room.ID) error {
	for more := true; more; {
		if ctx.Err() != nil {
			return errors.New("the import was interrupted: run it again or start the bot, and it goes on")
		}
		if err := o.transact(func(s command.Scope) error {
			finishDrop(s.Tx, in)
			id := underWay(s.Tx, in)
			if more = id != 0; more && id.step(s.Env, in, entriesInPart) {
				announceFinished(s, in)
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

func describeRoom(tx *store.Tx, in room.ID) string {
	return fmt.Sprintf("%d (%s)", in, text.Tidy(room.LoadSettings(tx, in).Name, mostQuoted))
}

func findRoom(tx *store.Tx, named string) (room.ID, error) {
	all := room.All(tx)
	found := list.Filter(all, func(id room.ID) bool { return strconv.FormatInt(int64(id), 10) == named })
	if len(found) == 0 {
		found = list.Filter(all, func(id room.ID) bool {
			if named == "" {
				return id != room.Lobby
			}
			return ratinglist.Key(room.LoadSettings(tx, id).Name) == ratinglist.Key(named)
		})
	}
	choices := func(ids []room.ID) string {
		return strings.Join(list.Map(ids, func(id room.ID) string { return describeRoom(tx, id) }), ", ")
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return 0, fmt.Errorf("which room is the list for? Add --room with the number of one of these: %s", choices(found))
	case named == "":
		return 0, errors.New("there is no room but the public lobby: add the bot to the club's server or group, and say /help there")
	}
	return 0, fmt.Errorf("there is no room %q: give --room the number or name of one of these: %s", named, choices(all))
}
