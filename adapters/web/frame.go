package web

import (
	"encoding/json"
	"errors"
	"slices"

	"xobot/bot/live"
)

// frame is one message from a page. The first has only the Token, and each later one a Ping or a Request.
type frame struct {
	Token live.Token `json:"token,omitempty"`
	// Ping is sent back as "pong", by which the page times its connection.
	Ping int64 `json:"ping,omitempty"`
	live.Request
}

var errBadFrame = errors.New("not a frame of the live board")

// decodeFrame takes only a frame that says exactly one thing.
func decodeFrame(data []byte) (f frame, err error) {
	if len(data) > mostFrameBytes || json.Unmarshal(data, &f) != nil {
		return frame{}, errBadFrame
	}
	said := slices.DeleteFunc([]bool{f.Token != "", f.Ping != 0, f.Show != nil, f.Press != nil, f.Hidden != nil},
		func(isSet bool) bool { return !isSet })
	if len(said) != 1 || f.Show != nil && !isPlace(*f.Show) {
		return frame{}, errBadFrame
	}
	return f, nil
}

func isPlace(place live.Place) bool {
	switch place.Screen {
	case live.TableScreen:
		return place.Table > 0 && place.Analysis == live.Analysis{}
	case live.AnalysisScreen:
		return place.Table == 0
	case live.LobbyScreen, live.PuzzleScreen, live.LessonScreen:
		return place == live.Place{Screen: place.Screen}
	default:
		return false
	}
}
