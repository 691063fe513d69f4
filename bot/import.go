package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"xobot/bot/internal/features/movein"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/store"
)

// RatingImport says what ImportRatings is to do.
type RatingImport struct {
	// List is a club's rating list, as a spreadsheet saves it.
	List io.Reader
	// Room is a room's id or name. It may be empty where there is one besides the public lobby.
	Room string
	// Apply imports the list. Without it there is only the preview, and nothing is written.
	Apply bool
}

// ImportRatings checks a whole list against a database on which no bot is running, writes a preview to report, and then imports
// the list if asked to. An error is one line that tells the operator what to do.
func ImportRatings(ctx context.Context, database string, job RatingImport, report io.Writer) error {
	file, err := io.ReadAll(io.LimitReader(job.List, ratinglist.MostBytes+1))
	if err != nil {
		return fmt.Errorf("cannot read the list: %w", err)
	}
	// Open takes the lock, but would also create a database, or upgrade one for a mere preview.
	if info, err := os.Stat(database); err != nil || info.Size() == 0 || !job.Apply {
		existing, err := store.OpenReadOnly(ctx, database)
		if err != nil {
			return err
		}
		_ = existing.Close()
	}
	db, err := store.Open(ctx, database)
	if err != nil {
		return err
	}
	return errors.Join(movein.Offline{DB: db, Room: job.Room, Report: report}.Run(ctx, file, job.Apply), db.Close())
}
