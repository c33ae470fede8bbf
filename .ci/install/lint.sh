GOBIN="$SKILLTEST_TOOLS/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
GOBIN="$SKILLTEST_TOOLS/bin" go install golang.org/x/vuln/cmd/govulncheck@v1.10.0
