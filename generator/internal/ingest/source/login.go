package source

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/text/redact"
)

// login is the credentials of one origin. It may have none.
type login struct {
	origin  string
	header  string // the value of Authorization
	from    string // where it was found, for messages
	secrets []string
	// tokenAlone says that token_env gave a token, and nothing named its user.
	tokenAlone bool
}

// originOf returns a URL's scheme, host and port in a form that can be compared.
func originOf(u *url.URL) string {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + " " + strings.ToLower(u.Hostname()) + " " + port
}

// findLogin looks in the token variable, then at the registry URL's user, then in netrc.
func findLogin(spec Spec, base *url.URL, user *url.Userinfo) (l login, err error) {
	switch {
	case spec.TokenEnv != "":
		l, err = tokenLogin(spec, user.Username())
	case user != nil:
		password, _ := user.Password()
		l = basicLogin(user.Username(), password, "the registry's URL")
	default:
		l, err = netrcLogin(base.Hostname())
	}
	l.origin = originOf(base)
	return l, err
}

func basicLogin(user, password, from string) login {
	encoded := base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
	secret := cmp.Or(password, user) // a user without a password is a token
	return login{
		header:  "Basic " + encoded,
		from:    from,
		secrets: []string{encoded, secret, url.QueryEscape(secret), url.PathEscape(secret)},
	}
}

// variableName is how people name variables. Anything else may be a token, pasted where its name should be.
var variableName = regexp.MustCompile(`^([A-Z_][A-Z0-9_]{0,63}|[a-z_]{1,24})$`)

func tokenLogin(spec Spec, user string) (login, error) {
	from := "the variable that token_env names"
	if variableName.MatchString(spec.TokenEnv) {
		from = "$" + spec.TokenEnv
	}
	token := strings.TrimSpace(os.Getenv(spec.TokenEnv))
	name, password, isPair := strings.Cut(token, ":")
	switch {
	case token == "":
		return login{}, fmt.Errorf("%s is not set; export the token in it, or remove token_env", from)
	case strings.ContainsFunc(token, unicode.IsControl):
		return login{}, fmt.Errorf("%s holds a line break or control character; set it to the token alone", from)
	case user != "":
		return basicLogin(user, token, from), nil
	case isPair:
		return basicLogin(name, password, from), nil
	}
	l := login{header: "Bearer " + token, from: from, secrets: []string{token, url.QueryEscape(token)}}
	if spec.Package.Ecosystem == ecosystem.PyPI {
		l = basicLogin("__token__", token, from)
	}
	l.tokenAlone = true
	return l, nil
}

// hide removes the login from text that a server may have echoed it in.
func (l login) hide(text string) string { return redact.Secrets(text, l.secrets) }

// conceal returns err without credentials. It cuts the chain, for the errors of net/http hold whole URLs.
func (l login) conceal(err error) error {
	for _, cause := range []error{context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, cause) {
			return cause
		}
	}
	return errors.New(redact.Text(err.Error(), l.secrets...))
}
