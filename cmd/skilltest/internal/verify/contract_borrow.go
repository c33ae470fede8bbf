package verify

import (
	"slices"
	"strings"

	"skilltest/dsl/importer"
)

// borrowReplies gives each contract the first of the user's tests that makes the call it describes.
func borrowReplies(contracts []*contract, requests []importer.Request) {
	literalRoutes, byPrefix := map[string]bool{}, map[string][]importer.Request{}
	for _, c := range contracts {
		literalRoutes[c.method+" "+c.wholeRoute()] = len(c.parameters) == 0
	}
	for _, request := range requests {
		call := request.Method + " " + cleanPath(request.Path) + "/"
		for i, char := range call {
			if char == '/' {
				byPrefix[call[:i+1]] = append(byPrefix[call[:i+1]], request)
			}
		}
	}
	for _, c := range contracts {
		fixed, _, _ := strings.Cut(c.method+" "+c.wholeRoute()+"/", "*")
		for _, request := range byPrefix[fixed[:strings.LastIndexByte(fixed, '/')+1]] {
			belongsToAnother := len(c.parameters) > 0 && literalRoutes[c.method+" "+cleanPath(request.Path)]
			sameOutcome := slices.ContainsFunc(request.Statuses, c.accepts) || len(request.Statuses) == 0 && !c.expectsRefusal()
			if sameOutcome && !belongsToAnother && c.fits(request.Path) {
				c.borrows = request.Suite + "/" + request.Case
				break
			}
		}
	}
}
