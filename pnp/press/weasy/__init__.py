"""Every use of WeasyPrint's private parts. Check these modules when its pinned version moves."""
