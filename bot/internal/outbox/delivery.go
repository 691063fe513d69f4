package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// Delivery is one call to a platform: a letter to send, a letter to put in place of target, or a
// target to delete.
type Delivery struct {
	to       room.Chat
	platform chat.Platform
	form     chat.PictureForm
	// row is the outbox row, and for a view the last of the rows that this delivery serves.
	row      int64
	queuedAt time.Time
	letter   *Outgoing
	target   chat.MessageID
	receipt  Receipt
	// thread, if set, is opened instead.
	thread *Thread

	posted chat.MessageID
	opened chat.ID
	err    error
}

const callTimeout = 30 * time.Second

// Make draws the picture and calls the platform. It is for a goroutine of its own, and is followed by
// Dispatcher.Finish.
func (d *Delivery) Make(ctx context.Context) {
	defer func() {
		if value := recover(); value != nil {
			d.err = fmt.Errorf("%w: panic: %v", chat.ErrRejected, value)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	switch threader, _ := d.platform.(chat.Threader); {
	case d.thread != nil:
		d.opened, d.err = threader.OpenThread(ctx, d.to.Key, d.thread.Name, d.thread.Members)
	case d.letter == nil:
		d.err = d.platform.Delete(ctx, d.to.Key, d.target)
	case d.target != "":
		d.err = d.platform.Edit(ctx, d.to.Key, d.target, d.letter.Draw(d.form))
	default:
		// The time keeps the nonce apart from those of another database that served the same bot.
		d.letter.Nonce = strconv.FormatInt(d.queuedAt.UnixMilli(), 36) + "-" + strconv.FormatInt(d.row, 36)
		d.posted, d.err = d.platform.Send(ctx, d.to.Key, d.letter.Draw(d.form))
	}
}

// head reads the row that a chat should get next. Boards go first once the chat has had to wait,
// because clocks depend on them. Deletions go ahead of all: left to pile up, they would come in a burst
// that the platform refuses, and an old board would stay beside its new one.
func head(tx *store.Tx, to room.Chat, boardsFirst bool) (d *Delivery, letter string, found bool) {
	d = &Delivery{to: to}
	found = tx.First(`SELECT id, at, coalesce(view_id, 0), letter, target FROM outbox WHERE chat_id = ?
		ORDER BY letter != '' OR view_id NOTNULL, letter != '' AND ?, id LIMIT 1`, to.ID, boardsFirst).Scan(&d.row, &d.queuedAt, &d.receipt.View, &letter, &d.target)
	return d, letter, found
}

func (d *Delivery) decode(letter string) error {
	if letter == "" {
		return nil
	}
	d.letter = new(Outgoing)
	return json.Unmarshal([]byte(letter), d.letter)
}

// compose fills in a view's content, and decides between editing its message and posting a new one.
func (d *Delivery) compose(tx *store.Tx, now time.Time, views Views, mayEdit func(chat.MessageID) bool) {
	update := Update{View: d.receipt.View}
	for row := range tx.Rows(`SELECT id, anew, pings FROM outbox WHERE view_id = ? ORDER BY id`, update.View) {
		var one Update
		row.Scan(&d.row, &one.Anew, &one.Pings)
		update.Anew, update.Pings = update.Anew || one.Anew, update.Pings|one.Pings
	}
	draft := views.Compose(tx, now, update)
	d.letter, d.receipt.Revision, d.thread = &draft.Outgoing, draft.Revision, draft.Thread

	var message chat.MessageID
	var pictured bool
	tx.First(`SELECT message, pictured FROM views WHERE id = ?`, update.View).Scan(&message, &pictured)
	if !update.Anew && !draft.Anew && update.Pings == 0 && pictured == (d.letter.Figure != nil) && mayEdit(message) {
		d.target = message
	}
}

// remove takes the delivery's rows out of the outbox.
func (d *Delivery) remove(tx *store.Tx) {
	tx.Exec(`DELETE FROM outbox WHERE id = ?1 OR view_id = ?2 AND id < ?1`, d.row, d.receipt.View)
}

// sendToBack puts a view's updates behind all else in their chat. Given up, they would leave a game with an
// old board; left in front, one that the platform cannot take would silence the chat.
func (d *Delivery) sendToBack(tx *store.Tx) {
	tx.Exec(`INSERT INTO outbox (chat_id, at, view_id, anew, pings)
		SELECT chat_id, at, view_id, anew, pings FROM outbox WHERE view_id = ? AND id <= ? ORDER BY id`, d.receipt.View, d.row)
	d.remove(tx)
}

// complete records a delivery that succeeded or that will not be tried again.
func (d *Delivery) complete(tx *store.Tx, now time.Time, views Views, edits bool) {
	d.remove(tx)
	var old chat.MessageID
	if !tx.First(`SELECT message FROM views WHERE id = ?`, d.receipt.View).Scan(&old) {
		if d.receipt.View != 0 && d.posted != "" {
			// The view was withdrawn while its message was on the way.
			Delete(tx, now, d.to.ID, d.posted)
		}
		return
	}
	if d.posted != "" {
		tx.Exec(`UPDATE views SET message = ?, pictured = ?, posted = (SELECT max(posted) + 1 FROM views WHERE chat_id = ?) WHERE id = ?`,
			d.posted, d.letter.Figure != nil, d.to.ID, d.receipt.View)
		if old != "" && old != d.posted && edits {
			Delete(tx, now, d.to.ID, old)
		}
	}
	d.receipt.Unreachable = errors.Is(d.err, chat.ErrUnreachable)
	views.Shown(tx, now, d.receipt)
}

// retarget turns an edit that cannot be made into a new message.
func (d *Delivery) retarget(tx *store.Tx) {
	tx.Exec(`UPDATE outbox SET target = '', anew = 1 WHERE id = ?`, d.row)
}

func (d *Delivery) hopeless() bool {
	return errors.Is(d.err, chat.ErrUnreachable) || errors.Is(d.err, chat.ErrRejected) || errors.Is(d.err, chat.ErrMessageGone)
}
