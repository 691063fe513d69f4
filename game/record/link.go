package record

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"

	"xobot/game/record/internal/fault"
)

var (
	// addressPattern gives what follows a link's host.
	addressPattern = regexp.MustCompile(`(?i)(?:https?://[^\s/?#]+|[a-z\d]\.[a-z]{2,}/)([^\s<>"]*)`)
	// linkedMovesPattern is a run of moves that is no part of a longer word.
	linkedMovesPattern = regexp.MustCompilePOSIX(`(^|[^a-z0-9])(([a-z][0-9][0-9]?|pass|--)[-,;+._ ]?)+($|[^a-z0-9])`)
	// base64Pattern leaves out a parameter's name, a site's prefix, and whatever of a sentence follows without a space.
	base64Pattern = regexp.MustCompile(`^(?:\w+=)?(?:\w*[.:]|/)?([\w+/-]{8,})`)
	// playOKNumberPattern is a link to a game that only the site has.
	playOKNumberPattern = regexp.MustCompile(`(?i)playok\.com/\S*[?&]g=gm\d`)
)

// isLink reports whether a line has a link, and no moves before it.
func isLink(text string) bool {
	if !strings.Contains(text, "/") || linkPattern.MatchString(text) {
		return false
	}
	at := addressPattern.FindStringIndex(text)
	return at != nil && !hasMoves(text[:strings.LastIndexByte(text[:at[0]], ' ')+1])
}

// readLinks reads each link of a line. A line whose links carry nothing may be a title, or begin with a label.
func (rd *reader) readLinks() {
	l, carries := rd.line, false
	for _, match := range addressPattern.FindAllStringSubmatch(l.text, -1) {
		carries = rd.readLink(match[1]) || carries
	}
	switch label, _ := splitLabel(l.text); {
	case carries:
	case strings.Contains(label, "/"):
		rd.readMoves()
	case playOKNumberPattern.MatchString(l.text):
		rd.emit(blank(), l.number, fault.At(l.number, fault.BareLink.New()))
	default:
		rd.takeProse(l)
	}
}

// readLink reads what a link itself carries: moves, or a whole record in base64.
func (rd *reader) readLink(address string) (carries bool) {
	moves := linkedMoves(address)
	for part := range strings.FieldsFuncSeq(address, func(r rune) bool { return strings.ContainsRune("?#&", r) }) {
		// Base64 has short runs that look like moves.
		if len(part) > 2*len(moves) && rd.readBase64(unescaped(part)) {
			return true
		}
	}
	if moves == "" {
		return false
	}
	r := blank()
	err := r.addMoves(moves)
	rd.emit(r, rd.line.number, fault.At(rd.line.number, err))
	return true
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// linkedMoves gives an address's longest run of moves that begins at the centre, or else its longest. A page's name may look
// like one, so a run in the path or of a single move counts only if it begins at the centre.
func linkedMoves(address string) (moves string) {
	address = strings.ToLower(unescaped(address))
	pathEnd := strings.IndexAny(address+"?", "?#")
	for _, at := range linkedMovesPattern.FindAllStringSubmatchIndex(address, -1) {
		run := strings.ReplaceAll(address[at[3]:at[len(at)-2]], "+", " ")
		_, _, count := numbering(run)
		central, isBetter := strings.HasPrefix(run, "h8"), len(run) > len(moves)
		if central != strings.HasPrefix(moves, "h8") {
			isBetter = central
		}
		if isBetter && hasMoves(run) && (central || count > 1 && at[3] > pathEnd) {
			moves = run
		}
	}
	return moves
}

// readBase64 gives false if a part of a link is no record.
func (rd *reader) readBase64(part string) (isRecord bool) {
	match := base64Pattern.FindStringSubmatch(part)
	if match == nil || rd.inLink {
		return false
	}
	content, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(match[1]))
	if err != nil {
		return false
	}
	inner, number := reader{options: rd.options, inLink: true}, rd.line.number
	inner.read(bytes.NewReader(content), func(f found) bool {
		isRecord = isRecord || len(f.Plays) > 0 || f.Settings.Setup != nil || fault.WrongSize.Is(f.fault)
		if isRecord {
			rd.emitTree(f.Tree, number, fault.At(number, f.fault))
		}
		return isRecord && !rd.stopped
	})
	return isRecord
}
