package room

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"xobot/bot/internal/store"
)

// CodeKind is what a one-time code links. The names are stored, so they never change.
type CodeKind string

// The kinds of code.
const (
	PersonCode CodeKind = "person"
	RoomCode   CodeKind = "room"
)

// CodeLife is how long a code can be used.
const CodeLife = 10 * time.Minute

// codeLength gives 60 random bits.
const codeLength = 12

var (
	codeShape  = regexp.MustCompile(`^[a-z2-7]{12}$`)
	lookAlikes = strings.NewReplacer("-", "", "0", "o", "1", "i", "8", "b")
)

// IssueCode makes a code for a person or room, in place of any earlier one. Only its hash is stored.
func IssueCode(tx *store.Tx, now time.Time, kind CodeKind, subject int64) string {
	code := rand.Text()[:codeLength]
	hash := sha256.Sum256([]byte(strings.ToLower(code)))
	tx.Exec(`DELETE FROM codes WHERE expires <= ? OR kind = ? AND subject = ?`, now, kind, subject)
	tx.Exec(`INSERT INTO codes (hash, kind, subject, expires) VALUES (?, ?, ?, ?)`, hash[:], kind, subject, now.Add(CodeLife))
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}

// AsCode takes the hyphens out of a word in lower case, and forgives the digits that look like a code's letters.
func AsCode(word string) string { return lookAlikes.Replace(word) }

// ReadCode recognises a code typed in lower case.
func ReadCode(word string) (string, bool) {
	code := AsCode(word)
	return code, codeShape.MatchString(code)
}

// RedeemCode uses a code up, and gives its subject, or 0 if it is unknown or too old.
func RedeemCode(tx *store.Tx, now time.Time, kind CodeKind, code string) int64 {
	hash := sha256.Sum256([]byte(code))
	return store.Value[int64](tx, `DELETE FROM codes WHERE hash = ? AND kind = ? AND expires > ? RETURNING subject`,
		hash[:], kind, now)
}

var codeInText = regexp.MustCompile(`\b[a-z0-9]{4}[- ]?[a-z0-9]{4}[- ]?[a-z0-9]{4}\b`)

// RevokeCodesIn cancels any code that stands in a message which a whole chat has seen.
func RevokeCodesIn(tx *store.Tx, message string) {
	if !store.Value[bool](tx, `SELECT 1 FROM codes`) {
		return
	}
	hashes := map[string]bool{}
	for message = strings.ToLower(message); ; {
		at := codeInText.FindStringIndex(message)
		if at == nil {
			break
		}
		hash := sha256.Sum256([]byte(lookAlikes.Replace(strings.ReplaceAll(message[at[0]:at[1]], " ", ""))))
		hashes[hex.EncodeToString(hash[:])] = true
		// A word of four letters before a code looks like its first part, so matches may overlap.
		message = message[at[0]+4:]
	}
	if len(hashes) > 0 {
		tx.Exec(`DELETE FROM codes WHERE hash IN (SELECT unhex(value) FROM json_each(?))`,
			store.List(slices.Collect(maps.Keys(hashes))))
	}
}

// revokeCode cancels any code of a person or room that is about to cease to exist.
func revokeCode(tx *store.Tx, kind CodeKind, subject int64) {
	tx.Exec(`DELETE FROM codes WHERE kind = ? AND subject = ?`, kind, subject)
}
