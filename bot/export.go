package bot

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// ExportGames writes a line of JSON for each game that is going on or is kept. It is safe while a bot
// runs on the database.
func ExportGames(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, table.Export)
}

// ExportPlayers is like ExportGames, with a line for each person in each of their rooms.
func ExportPlayers(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, func(s command.Scope, emit func(ladder.Record) error) error { return ladder.Export(s.Tx, emit) })
}

// ExportTournaments is like ExportGames, with a line for each tournament.
func ExportTournaments(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, tournament.Export)
}

func export[Record any](ctx context.Context, database string, to io.Writer, records func(command.Scope, func(Record) error) error) error {
	printer, err := text.English()
	if err != nil {
		return err
	}
	db, err := store.OpenReadOnly(ctx, database)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	err = db.Transact(func(tx *store.Tx) error {
		return records(command.Scope{Tx: tx, Printer: printer}, func(r Record) error { return errors.Join(ctx.Err(), encoder.Encode(r)) })
	})
	return errors.Join(err, db.Close())
}

// LatestGame gives the game that an account began last, as the JSON object that "xobot chat --json"
// calls "game", or null.
func (b *Bot) LatestGame(ctx context.Context, network chat.Network, user chat.UserID) (json.RawMessage, error) {
	var latest *table.State
	if err := b.look(ctx, func(s command.Scope) { latest = table.Latest(s, room.FindPerson(s.Tx, network, user)) }); err != nil {
		return nil, err
	}
	return json.Marshal(latest)
}
