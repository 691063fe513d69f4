package faketelegram

import (
	"bytes"
	"image/gif"
	"net/http"
	"strconv"
	"strings"
)

// Download stands for the fetching of a file, where Calls and Fail take a method.
const Download = "download"

const (
	maxUploadBytes   = 50 << 20
	maxDownloadBytes = 20 << 20
)

// Document is a file that keeps its name and bytes.
type Document struct {
	Name    string
	Content []byte
	// Plays is set on an animation, which is a document too.
	Plays bool
	id    string
}

// host stores a copy of a document under a new id. It gives nil for nil.
func (s *Server) host(d *Document) *Document {
	if d == nil {
		return nil
	}
	hosted := &Document{Name: d.Name, Content: d.Content, Plays: d.Plays, id: strconv.FormatInt(s.newID(), 10)}
	s.documents[hosted.id] = hosted
	return hosted
}

func (d *Document) object() object {
	return object{"file_id": d.id, "file_unique_id": d.id, "file_size": len(d.Content)}
}

func (r *request) document(part string) (*Document, *Fault) {
	content := r.files[part]
	if len(content) == 0 || len(content) > maxUploadBytes {
		return nil, violation("file must be non-empty, and at most 50 MB")
	}
	plays := bytes.HasPrefix(content, []byte("GIF8")) && r.values["disable_content_type_detection"] != "true"
	return &Document{Name: r.fileNames[part], Content: content, Plays: plays}, nil
}

func (r *request) animation() (*Document, *Fault) {
	d, fault := r.document("animation")
	if fault != nil {
		return nil, fault
	}
	if _, err := gif.DecodeAll(bytes.NewReader(d.Content)); err != nil {
		return nil, violation("the animation is not a GIF: %v", err)
	}
	d.Plays = true
	return d, nil
}

func (s *Server) getFile(r *request) (object, *Fault) {
	d := s.documents[r.values["file_id"]]
	switch {
	case d == nil:
		return nil, violation("invalid file_id")
	case len(d.Content) > maxDownloadBytes:
		return nil, refuse(http.StatusBadRequest, "file is too big")
	}
	file := d.object()
	file["file_path"] = "documents/file_" + d.id
	return file, nil
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	if fault := s.nextFault(Download); fault != nil {
		s.answerWith(fault, w, r)
		return
	}
	unlock := s.read()
	d := s.documents[strings.TrimPrefix(r.URL.Path, "/file/bot"+Token+"/documents/file_")]
	unlock()
	if d == nil || s.config.SelfHosted {
		refuse(http.StatusNotFound, "").write(w)
		return
	}
	_, _ = w.Write(d.Content) // The bot may stop reading at its limit.
}
