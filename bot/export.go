package bot

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/features/play"
	"xobot/bot/internal/features/ranking"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// ExportGames writes a line of JSON for each game that is going on or is kept. It is safe while a bot runs on the database.
func ExportGames(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, func(s command.Scope, emit func(play.Record) error) error {
		return play.Export(s, tournament.OfMatch, emit)
	})
}

// ExportPlayers is like ExportGames, with a line for each person in each of their rooms.
func ExportPlayers(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, ranking.Export)
}

// ExportTournaments is like ExportGames, with a line for each tournament.
func ExportTournaments(ctx context.Context, database string, to io.Writer) error {
	return export(ctx, database, to, tournament.Export)
}

func export[Record any](ctx context.Context, database string, to io.Writer,
	records func(command.Scope, func(Record) error) error) error {

	db, err := store.OpenReadOnly(ctx, database)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	err = db.Transact(func(tx *store.Tx) error {
		return records(command.Scope{Env: env.Env{Tx: tx}, Printer: text.In(text.Default)},
			func(r Record) error { return errors.Join(ctx.Err(), encoder.Encode(r)) })
	})
	return errors.Join(err, db.Close())
}

// LatestGame gives the game that an account began last, as the JSON object that "xobot chat --json" calls "game", or null.
func (b *Bot) LatestGame(ctx context.Context, network chat.Network, user chat.UserID) (json.RawMessage, error) {
	var latest *play.State
	if err := b.loop.Inspect(ctx, func(e env.Env) {
		latest = play.Latest(b.services.Scope(e), room.FindPerson(e.Tx, network, user))
	}); err != nil {
		return nil, err
	}
	return json.Marshal(latest)
}
