package outbox

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// Delivery is one call to a platform: a message to send, a message to put in place of target, or a target to delete.
type Delivery struct {
	to       room.Chat
	platform chat.Platform
	form     chat.PictureForm
	// oneMessage is the chat's ability. publish, unless nil, gives a picture an address.
	oneMessage bool
	publish    func(png []byte) (url string)
	// row is the outbox row, and for a view the last of the rows that this delivery serves.
	row      int64
	queuedAt time.Time
	message  *Outgoing
	target   chat.MessageID
	view     ViewID
	revision int
	notify   Pings
	// thread, if set, is opened instead.
	thread *Thread

	posted chat.MessageID
	opened chat.ID
	err    error
}

const callTimeout = 30 * time.Second

// Make draws the picture and calls the platform. It is for a goroutine of its own, and is followed by Deliverer.Finish.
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
	case d.oneMessage && d.view == 0 && (d.message == nil || d.target != theMessage):
		d.err = chat.ErrUnreachable
	case d.oneMessage:
		d.err = d.platform.Edit(ctx, d.to.Key, "", d.draw())
	case d.message == nil:
		d.err = d.platform.Delete(ctx, d.to.Key, d.target)
	case d.target != "":
		d.err = d.platform.Edit(ctx, d.to.Key, d.target, d.draw())
	default:
		// The time keeps the nonce apart from those of another database that served the same bot.
		d.message.Nonce = strconv.FormatInt(d.queuedAt.UnixMilli(), 36) + "-" + strconv.FormatInt(d.row, 36)
		d.posted, d.err = d.platform.Send(ctx, d.to.Key, d.draw())
	}
}

func (d *Delivery) draw() chat.Message {
	message := d.message.Draw(d.form)
	if d.publish != nil && message.Picture != nil {
		message.Picture.URL = d.publish(d.message.Draw(chat.PNG).Picture.PNG)
	}
	return message
}

// head reads the row that a chat should get next. Boards go first once the chat has had to wait,
// because clocks depend on them. Deletions go ahead of all: left to pile up, they would come in a burst
// that the platform refuses, and an old board would stay beside its new one.
func head(tx *store.Tx, to room.Chat, boardsFirst bool) (d *Delivery, message string, found bool) {
	d = &Delivery{to: to}
	found = tx.First(`SELECT id, at, coalesce(view_id, 0), letter, target FROM outbox WHERE chat_id = ?
		ORDER BY letter != '' OR view_id NOTNULL, letter != '' AND ?, id LIMIT 1`, to.ID, boardsFirst).
		Scan(&d.row, &d.queuedAt, &d.view, &message, &d.target)
	return d, message, found
}

func (d *Delivery) decode(tx *store.Tx, letter string) error {
	if letter == "" {
		return nil
	}
	message, err := decode(tx, d.row, letter)
	d.message = &message
	return err
}

// compose fills in a view's content, and decides between editing its message and posting a new one.
func (d *Delivery) compose(e env.Env, composer Composer, mayEdit func(chat.MessageID) bool) {
	var anew bool
	var notify Pings
	for row := range e.Tx.Rows(`SELECT id, anew, pings FROM outbox WHERE view_id = ? ORDER BY id`, d.view) {
		var rowAnew bool
		var rowNotify Pings
		row.Scan(&d.row, &rowAnew, &rowNotify)
		anew, notify = anew || rowAnew, notify|rowNotify
	}
	v := LoadView(e.Tx, d.view)
	draft := composer.Compose(e, v, notify)
	d.message, d.revision, d.thread, d.notify = &draft.Outgoing, draft.Revision, draft.Thread, notify
	if !anew && !draft.Anew && notify == 0 && v.pictured == (d.message.Figure != nil) && mayEdit(v.Message) {
		d.target = v.Message
	}
}

// remove takes the delivery's rows out of the outbox.
func (d *Delivery) remove(tx *store.Tx) {
	tx.Exec(`DELETE FROM outbox WHERE id = ?1 OR view_id = ?2 AND id < ?1`, d.row, d.view)
}

// sendToBack puts a view's updates behind all else in their chat. Given up, they would leave a game with an
// old board; left in front, one that the platform cannot take would silence the chat.
func (d *Delivery) sendToBack(tx *store.Tx) {
	tx.Exec(`INSERT INTO outbox (chat_id, at, view_id, anew, pings)
		SELECT chat_id, at, view_id, anew, pings FROM outbox WHERE view_id = ? AND id <= ? ORDER BY id`, d.view, d.row)
	d.remove(tx)
}

// complete records a delivery that succeeded or that will not be tried again.
func (d *Delivery) complete(e env.Env, composer Composer, edits bool) {
	d.remove(e.Tx)
	receipt := Receipt{
		Revision: d.revision, Requested: d.queuedAt, Failed: d.err != nil, Unreachable: errors.Is(d.err, chat.ErrUnreachable),
	}
	if d.oneMessage {
		// A message that has been deleted is as far out of reach as one that cannot be changed.
		receipt.Unnotified, receipt.Unreachable = d.notify, receipt.Unreachable || errors.Is(d.err, chat.ErrMessageGone)
	}
	if d.view == 0 {
		if receipt.Unreachable && d.message != nil {
			if v := LoadView(e.Tx, d.message.Beside.View); v.ID != 0 {
				receipt.Aside = d.message
				composer.Shown(e, v, receipt)
			}
		}
		return
	}
	v := LoadView(e.Tx, d.view)
	if v.ID == 0 {
		if d.posted != "" {
			// The view was withdrawn while its message was on the way.
			Delete(e, d.to.ID, d.posted)
		}
		return
	}
	if d.oneMessage && v.IsBehind() != receipt.Failed {
		v.Message = map[bool]chat.MessageID{false: theMessage}[receipt.Failed]
		v.Save(e.Tx)
	}
	if d.posted != "" {
		e.Tx.Exec(`UPDATE views SET message = ?, pictured = ?, posted = (SELECT max(posted) + 1 FROM views WHERE chat_id = ?)
			WHERE id = ?`, d.posted, d.message.Figure != nil, v.Chat, v.ID)
		if v.Message != "" && v.Message != d.posted && edits {
			Delete(e, d.to.ID, v.Message)
		}
	}
	composer.Shown(e, v, receipt)
}

// retarget turns an edit that cannot be made into a new message.
func (d *Delivery) retarget(tx *store.Tx) {
	tx.Exec(`UPDATE outbox SET target = '', anew = 1 WHERE id = ?`, d.row)
}

func (d *Delivery) isPermanentFailure() bool {
	return errors.Is(d.err, chat.ErrUnreachable) || errors.Is(d.err, chat.ErrRejected) || errors.Is(d.err, chat.ErrMessageGone)
}

// Outcome says where a delivery was made, and how it went.
func (d *Delivery) Outcome() (chat.Network, metrics.Outcome) {
	switch _, limited := errors.AsType[*chat.RateLimitError](d.err); {
	case d.err == nil:
		return d.to.Network, metrics.OK
	case limited:
		return d.to.Network, metrics.RateLimited
	case d.isPermanentFailure():
		return d.to.Network, metrics.Refused
	default:
		return d.to.Network, metrics.Failed
	}
}

// ChatRefused is fired when a platform would not let the bot write in a chat.
const ChatRefused env.Hook[RefusedCall] = "chat refused"

// RefusedCall is a call that took the permissions in Extra, besides those that a board takes.
type RefusedCall struct {
	Network chat.Network
	Chat    chat.ID
	Extra   chat.Permissions
}
