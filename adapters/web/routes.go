package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/language"

	"xobot/bot"
	"xobot/bot/live"
)

func (s *Server) routes() http.Handler {
	mux, root := http.NewServeMux(), s.public.Path
	for name, file := range files() {
		mux.Handle("GET "+root+cmp.Or(name, "{$}"), file)
	}
	mux.HandleFunc("GET "+root+"words", serveWords(bot.PageWords))
	mux.HandleFunc("GET "+root+live.AnalysisPath+"/words", serveWords(bot.AnalysisWords))
	mux.HandleFunc("POST "+root+live.AnalysisPath+"/upload", s.guarded(s.upload))
	mux.HandleFunc("POST "+root+live.AnalysisPath+"/shared", s.guarded(s.sharedStudy))
	mux.HandleFunc("GET "+root+live.PicturesPath+"{name}", s.servePicture)
	mux.HandleFunc("GET "+root+live.ClubPath+"{path...}", s.serveClubPage)
	mux.HandleFunc("POST "+root+"sign-in", s.guarded(s.signIn))
	mux.HandleFunc("GET "+root+"socket", s.guarded(s.upgrade))

	// Safari does not take 'self' to cover a WebSocket. Telegram's web clients show a Mini App in a frame.
	policy := "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src 'self' ws" + strings.TrimPrefix(s.origin(), "http") + "; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors https://web.telegram.org; require-trusted-types-for 'script'"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

func (s *Server) origin() string { return s.public.Scheme + "://" + s.public.Host }

// guarded keeps out other sites' pages, and addresses that ask too often. A client that names no origin is no browser, and so
// cannot be acting for somebody else.
func (s *Server) guarded(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case origin != "" && origin != s.origin():
			http.Error(w, "The live board is at "+s.URL(), http.StatusForbidden)
		case !s.limits.allowAttempt(clientOf(r), time.Now()):
			w.Header().Set("Retry-After", "5")
			http.Error(w, "Too many attempts from this address.", http.StatusTooManyRequests)
		default:
			next(w, r)
		}
	}
}

// localeOf gives the language that a request asks for by its query, or else the browser's first.
func localeOf(r *http.Request) string { return cmp.Or(r.URL.Query().Get("language"), browserLocale(r)) }

func browserLocale(r *http.Request) string {
	if tags, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")); len(tags) > 0 {
		return tags[0].String()
	}
	return ""
}

func serveWords(wordsIn func(locale string) []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Vary", "Accept-Language")
		wordsFile(wordsIn(localeOf(r))).ServeHTTP(w, r)
	}
}

// servePicture is not guarded, since a platform fetches every game's boards from a few addresses, and a name cannot be guessed.
func (s *Server) servePicture(w http.ResponseWriter, r *http.Request) {
	png := s.bot.Picture(r.PathValue("name"))
	if png == nil {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "board.png", time.Time{}, bytes.NewReader(png))
}

// signInTimeout allows for asking a platform about a member.
const signInTimeout = 20 * time.Second

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	var credentials live.Credentials
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostSignInBytes)).Decode(&credentials); err != nil {
		http.Error(w, "The body is to be a JSON object with a link or a launch, of at most 8 KB.", http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), signInTimeout)
	defer cancel()
	signedIn, err := s.bot.SignIn(ctx, credentials, localeOf(r))
	w.Header().Set("Content-Type", "application/json")
	switch refusal, refused := errors.AsType[*live.Refusal](err); {
	case refused:
		w.WriteHeader(http.StatusForbidden)
		_ = json.NewEncoder(w).Encode(refusal)
	case err != nil:
		if r.Context().Err() == nil {
			s.log.Warn("cannot sign someone in to the live board", "error", err)
		}
		http.Error(w, "The bot cannot sign anyone in just now.", http.StatusServiceUnavailable)
	default:
		_ = json.NewEncoder(w).Encode(signedIn)
	}
}
