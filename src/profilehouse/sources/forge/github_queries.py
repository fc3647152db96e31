"""The text of every query that is sent to GitHub. None asks for the body of a comment."""

from collections.abc import Sequence

from profilehouse.schemas.forge.facts import ISSUE, PULL

_MORE = "pageInfo { hasNextPage endCursor }"
_ACCOUNT = """{ __typename login
    ... on User { databaseId name } ... on Bot { databaseId } ... on Mannequin { databaseId } }"""
_USER = "{ __typename login databaseId name }"
_COMMIT = f"oid author {{ name email date user {_USER} }} committer {{ name }}"

_FIELD = {PULL: "pullRequest", ISSUE: "issue"}
_TYPE = {PULL: "PullRequest", ISSUE: "Issue"}
_COMMON = f"number title state createdAt closedAt author {_ACCOUNT}"
_FIELDS = {
    ISSUE: _COMMON,
    PULL: f"""{_COMMON} isDraft baseRefName additions deletions mergedAt mergedBy {_ACCOUNT}
        mergeCommit {{ {_COMMIT} }} assignees(first: 10) {{ nodes {_USER} }}""",
}
# The lists inside an item, each with its further arguments and its fields.
_LISTS = {
    "labels": ("", "{ name }"),
    "comments": ("", f"{{ createdAt author {_ACCOUNT} }}"),
    "reviews": ("", f"{{ id state submittedAt author {_ACCOUNT} }}"),
    "commits": ("", f"{{ commit {{ {_COMMIT} messageHeadline }} }}"),
    "timelineItems": (
        "itemTypes: [READY_FOR_REVIEW_EVENT, CONVERT_TO_DRAFT_EVENT, REVIEW_DISMISSED_EVENT]",
        """{ __typename ... on ReadyForReviewEvent { createdAt }
            ... on ConvertToDraftEvent { createdAt }
            ... on ReviewDismissedEvent { previousReviewState review { id } } }""",
    ),
}
LISTS_OF = {PULL: tuple(_LISTS), ISSUE: ("labels", "comments")}


def _of_repository(fields: str, variables: str = "") -> str:
    return f"""query($owner: String!, $name: String! {variables}) {{
        repository(owner: $owner, name: $name) {{ {fields} }} }}"""


def _list(name: str, after: str = "") -> str:
    arguments, fields = _LISTS[name]
    return f"{name}(first: 100 {after} {arguments}) {{ {_MORE} nodes {fields} }}"


def _stamps(kind: str) -> str:
    return f"""{kind}: {_FIELD[kind]}s(
        first: 100, after: ${kind}, orderBy: {{field: $order, direction: DESC}}
    ) {{ totalCount {_MORE} nodes {{ number updatedAt }} }}"""


REPOS = f"""query($owner: String!, $after: String) {{ repositoryOwner(login: $owner) {{
    repositories(first: 100, after: $after, ownerAffiliations: [OWNER]) {{
        {_MORE} nodes {{ nameWithOwner isFork isArchived }} }} }} }}"""
DEFAULT_BRANCH = _of_repository("defaultBranchRef { name }")
LISTING = _of_repository(
    _stamps(PULL) + _stamps(ISSUE), f"$order: IssueOrderField!, ${PULL}: String, ${ISSUE}: String"
)


def items(kind: str, numbers: Sequence[int]) -> str:
    asked = " ".join(f"n{n:d}: {_FIELD[kind]}(number: {n:d}) {{ ...Item }}" for n in numbers)
    lists = " ".join(map(_list, LISTS_OF[kind]))
    return f"{_of_repository(asked)} fragment Item on {_TYPE[kind]} {{ {_FIELDS[kind]} {lists} }}"


def rest_of_list(kind: str, name: str) -> str:
    fields = f"item: {_FIELD[kind]}(number: $number) {{ {_list(name, 'after: $after')} }}"
    return _of_repository(fields, "$number: Int!, $after: String!")
