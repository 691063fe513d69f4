package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"xobot/bot/live"
)

// The analysis board's two requests that do not fit its socket. Each has its token in a header, so that no address does.

// uploadTimeout allows for the largest study on a slow connection.
const uploadTimeout = time.Minute

func tokenOf(r *http.Request) live.Token {
	return live.Token(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

// upload gives the command in the query, with the body as its file.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), uploadTimeout)
	defer cancel()
	deadline, _ := ctx.Deadline()
	// Only a writer without a connection refuses these.
	controller := http.NewResponseController(w)
	_, _ = controller.SetReadDeadline(deadline), controller.SetWriteDeadline(deadline.Add(uploadTimeout))
	revision, _ := strconv.Atoi(r.URL.Query().Get("revision"))
	answer, err := s.bot.Upload(ctx, tokenOf(r), live.Press{Line: r.URL.Query().Get("line"), Revision: revision}, r.Body)
	respond(w, "application/json", answer, err)
}

// sharedStudy gives a study to whoever has its link.
func (s *Server) sharedStudy(w http.ResponseWriter, r *http.Request) {
	asSGF, mediaType := r.URL.Query().Has("sgf"), "application/json"
	if asSGF {
		mediaType = "application/x-go-sgf"
	}
	study, err := s.bot.SharedStudy(r.Context(), tokenOf(r), asSGF, localeOf(r))
	respond(w, mediaType, study, err)
}

func respond(w http.ResponseWriter, mediaType string, content []byte, err error) {
	switch refusal, refused := errors.AsType[*live.Refusal](err); {
	case refused:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotFound)
		_ = json.NewEncoder(w).Encode(refusal)
	case errors.Is(err, live.ErrSignedOut):
		http.Error(w, "Sign in first.", http.StatusUnauthorized)
	case err != nil:
		http.Error(w, "The bot cannot do that just now.", http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", mediaType)
		_, _ = w.Write(content)
	}
}
