"""Keeps each open document's diagnostics in step with its text, and answers requests."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from marksheet._version import __version__
from marksheet.apps.keystrokes import prepare_for_keystrokes
from marksheet.apps.lsp.actions import FIX_ALL, QUICK_FIX, Actions
from marksheet.apps.lsp.checking import Buffer, Checked, Checker
from marksheet.apps.lsp.diagnostics import all_diagnostics, hover
from marksheet.prose.settings.project import Options

_SETTINGS_FILES = ("**/marksheet.toml", "**/pyproject.toml", "**/.iceberg/**", "**/*vale.ini")
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")

Result = TypeVar("Result")


class ProseServer(LanguageServer):
    def __init__(self, options: Options) -> None:
        # Whole texts, because pygls would apply a partial change by its own idea of lines.
        super().__init__("marksheet", __version__, types.TextDocumentSyncKind.Full)
        self.checker = Checker(options)
        self._worker = ThreadPoolExecutor(1)
        self._worker.submit(prepare_for_keystrokes)
        self._checked: dict[str, Checked] = {}
        self._checking = asyncio.Lock()

    async def in_worker(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._worker.submit(work))

    async def current(self, uri: str) -> Checked | None:
        """Check the latest text and publish the result, unless that is already done.

        Keystrokes that arrive during a check wait here, and all share the next one.
        """
        async with self._checking:
            buffer = self._buffer(uri)
            if buffer is None:
                return None
            if uri in self._checked and self._checked[uri].buffer == buffer:
                return self._checked[uri]
            checked = await self.in_worker(lambda: self.checker.check(buffer))
            if self._buffer(uri) != buffer:
                return None
            self._checked[uri] = checked
            self._publish(uri, all_diagnostics(checked), buffer.version)
            return checked

    async def check_all_again(self) -> None:
        async with self._checking:
            self._checked.clear()
        for document in list(self.workspace.text_documents.values()):
            await self.current(document.uri)

    def forget(self, uri: str) -> None:
        self._checked.pop(uri, None)
        self._publish(uri, [], None)

    def _publish(self, uri: str, found: list[types.Diagnostic], version: int | None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def _buffer(self, uri: str) -> Buffer | None:
        document = self.workspace.get_text_document(uri)
        if document.version is None:  # not open: pygls would read it from the disk
            return None
        roots = [
            *(folder.uri for folder in self.workspace.folders.values()),
            self.workspace.root_uri,
        ]
        encoding = types.PositionEncodingKind(self.workspace.position_encoding or "utf-16")
        return Buffer(
            uri=uri,
            version=document.version,
            text=_HALF_A_PAIR.sub("\ufffd", document.source),
            path=_path(uri),
            language=document.language_id,
            workspaces=tuple(filter(None, map(_path, roots))),
            encoding=encoding.value,
        )


def serve(options: Options) -> None:
    server = ProseServer(options)
    kinds = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
    server.feature(types.INITIALIZED)(_watch_settings)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_on_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_on_change)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_on_save)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_on_close)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_on_settings_change)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_on_hover)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_on_code_action)
    server.start_io()


def _watch_settings(server: ProseServer, params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        watchers = [types.FileSystemWatcher(pattern) for pattern in _SETTINGS_FILES]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        wanted = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([wanted]))


async def _on_open(server: ProseServer, params: types.DidOpenTextDocumentParams) -> None:
    await server.current(params.text_document.uri)


async def _on_change(server: ProseServer, params: types.DidChangeTextDocumentParams) -> None:
    await server.current(params.text_document.uri)


async def _on_save(server: ProseServer, params: types.DidSaveTextDocumentParams) -> None:
    await server.check_all_again()  # for editors that watch no files


async def _on_settings_change(
    server: ProseServer, params: types.DidChangeWatchedFilesParams
) -> None:
    await server.check_all_again()


def _on_close(server: ProseServer, params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)


async def _on_hover(server: ProseServer, params: types.HoverParams) -> types.Hover | None:
    checked = await server.current(params.text_document.uri)
    document = server.client_capabilities.text_document
    formats = document.hover.content_format if document and document.hover else None
    as_markdown = types.MarkupKind.Markdown in (formats or ())
    return hover(checked, params.position, as_markdown=as_markdown) if checked else None


async def _on_code_action(
    server: ProseServer, params: types.CodeActionParams
) -> list[types.CodeAction]:
    checked = await server.current(params.text_document.uri)
    if checked is None:
        return []
    workspace = server.client_capabilities.workspace
    editing = workspace and workspace.workspace_edit
    actions = Actions(
        server.checker, checked, with_versions=bool(editing and editing.document_changes)
    )
    return await server.in_worker(lambda: actions.offered(params.range, params.context))


def _path(uri: str | None) -> Path | None:
    path = to_fs_path(uri) if uri else None
    return Path(path) if path else None
