package web

import (
	"flag"
	"reflect"
	"strings"
	"testing"
	"time"
)

// frames says of each whether it is good.
var frames = map[string]bool{
	`{"token":"ABC"}`: true, `{"ping":1}`: true, `{"hidden":false}`: true, showLobby: true, showFirstTable: true,
	`{"show":{"screen":"lesson"}}`: true, `{"show":{"screen":"lesson","table":1}}`: false,
	`{"show":{"screen":"puzzle"}}`: true, `{"press":{"id":1,"line":"put #1 h8","revision":2}}`: true,
	`{"press":{"id":1,"line":"say #1234567 ` + strings.Repeat("🀄", 300) + `"}}`: true,

	``: false, `null`: false, `{}`: false, `[]`: false, `{"show":null}`: false, `{"ping":1}{"ping":2}`: false,
	`{"ping":1e99}`:            false,
	`{"token":"ABC","ping":1}`: false, `{"show":{"screen":"table"}}`: false, `{"show":{"screen":"table","table":-1}}`: false,
	`{"show":{"screen":"lobby","table":1}}`: false, `{"show":{"screen":"attic"}}`: false, `{"press":"put h8"}`: false,
	`{"token":"` + strings.Repeat("A", mostFrameBytes) + `"}`: false, strings.Repeat("[", mostFrameBytes): false,
}

func TestAFrameSaysExactlyOneThing(t *testing.T) {
	for data, good := range frames {
		if _, err := decodeFrame([]byte(data)); (err == nil) != good {
			t.Errorf("%.60s: %v", data, err)
		}
	}
}

func FuzzDecodeFrame(f *testing.F) {
	for data := range frames {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		began := time.Now()
		got, err := decodeFrame(data)
		// The seeds are no timed test.
		if took := time.Since(began); took > time.Second && flag.Lookup("test.fuzz").Value.String() != "" {
			t.Errorf("one input took %v", took)
		}
		if err != nil {
			if got != (frame{}) {
				t.Errorf("it is refused, and gives %+v", got)
			}
			return
		}
		encoded := encode(got)
		again, err := decodeFrame([]byte(encoded))
		if len(encoded) <= mostFrameBytes && (err != nil || !reflect.DeepEqual(again, got)) {
			t.Errorf("%s comes back as %+v, %v", encoded, again, err)
		}
	})
}
