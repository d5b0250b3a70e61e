"""The mindmap, drawn natively: zoom, pan, fold, and click through to the line."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from core.mindmap.geometry import Route, place
from core.mindmap.tree import Node, mindmap_tree
from ui.meeting.mindmap_shapes import NodeShape, curve, measure
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.tab import Tab
from ui.style.theme import colours
from ui.widgets.basics import across, action, button, down, frame, label

ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM, READABLE_ZOOM = 1.2, 0.15, 3.0, 0.7
MOST_UNFOLDED = 32  # a map with more leaves starts with its branches folded


class MindmapView(QGraphicsView):
    chosen = Signal(str)  # a segment's id

    def __init__(self) -> None:
        super().__init__()
        self._scene = QGraphicsScene(self)
        self._tree: Node | None = None
        self._speaker_colours: dict[str, int] = {}
        self._folded: set[Route] = set()
        self._current: Route = ()
        self._pressed_at = QPoint()
        self._is_fitted = True
        self.shapes: dict[Route, NodeShape] = {}
        self.setScene(self._scene)
        self.setAccessibleName("Mindmap")
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setAcceptDrops(False)

    def forget(self) -> None:
        self._tree, self._current, self.shapes = None, (), {}
        self._scene.clear()

    def show_tree(self, speaker_colours: dict[str, int], tree: Node) -> None:
        is_new = self._tree is None
        self._tree, self._speaker_colours = tree, speaker_colours
        if is_new:
            crowded = (
                sum(len(b.children) for b in tree.children if b.kind == "topic") > MOST_UNFOLDED
            )
            branches = enumerate(tree.children)
            self._folded = {(n,) for n, each in branches if crowded or each.kind == "speakers"}
        self._draw()
        if is_new:
            self.fit(READABLE_ZOOM)

    def zoom(self, factor: float) -> None:
        self._is_fitted = False
        self._set_zoom(self.transform().m11() * factor)

    def fit(self, least: float = LEAST_ZOOM) -> None:
        box, port = self._scene.itemsBoundingRect().adjusted(-16, -16, 16, 16), self.viewport()
        self._set_zoom(
            max(least, min(1.15, port.width() / box.width(), port.height() / box.height()))
        )
        self.centerOn(box.center())
        self._is_fitted = True

    def fold_all(self) -> None:
        """Or unfolds all, where none is open."""
        branches: set[Route] = {r for r, shape in self.shapes.items() if shape.folds}
        self._folded = set() if branches <= self._folded else branches
        self._draw()
        self.fit(READABLE_ZOOM)

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(MOST_ZOOM, max(LEAST_ZOOM, zoom))
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def _draw(self) -> None:
        if not self._tree:
            return
        look, root, curves = colours(), place(self._tree, measure, self._folded), QPainterPath()
        self._scene.clear()
        self.shapes = {}
        for placed in root.walk():
            index = self._speaker_colours.get(placed.node.detail, 0)
            colour = look.speaker(index) if placed.node.kind == "speaker" else look.accent
            self.shapes[placed.route] = NodeShape(placed, colour)
            self._scene.addItem(self.shapes[placed.route])
            for child in placed.children:
                curves.addPath(curve(placed, child))
        self._scene.addPath(curves, QPen(QColor(look.border), 1.5)).setZValue(-1)
        self.setSceneRect(self.sceneRect() | curves.boundingRect().adjusted(-900, -600, 900, 600))
        self._mark(self._current if self._current in self.shapes else ())

    def _mark(self, route: Route) -> None:
        if before := self.shapes.get(self._current):
            before.is_current = False
        self._current, self.shapes[route].is_current = route, bool(route)
        self.setAccessibleDescription(self.shapes[route].placed.node.label)
        self.viewport().update()

    def _toggle(self, route: Route) -> None:
        """The branch stays where it is on the screen."""
        before = self.mapFromScene(self.shapes[route].pos())
        self._folded ^= {route}
        self._is_fitted = False
        self._draw()
        self._pan(self.mapFromScene(self.shapes[route].pos()) - before)
        for child in self.shapes[route].placed.children:
            self.ensureVisible(self.shapes[child.route], 12, 12)

    def _pan(self, step: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + step.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + step.y())

    def _zoom_at(self, spot: QPoint, factor: float) -> None:
        under = self.mapToScene(spot)
        self.zoom(factor)
        self._pan(self.mapFromScene(under) - spot)

    def _choose(self, shape: NodeShape) -> None:
        if segment_id := shape.placed.node.segment_id:
            self.chosen.emit(segment_id)
        elif shape.folds:
            self._toggle(shape.placed.route)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot = event.position().toPoint()
        if (spot - self._pressed_at).manhattanLength() > 4:
            self._is_fitted = False
        elif isinstance(shape := self.itemAt(spot), NodeShape):
            self._mark(shape.placed.route)
            if shape.folds and shape.knob.contains(shape.mapFromScene(self.mapToScene(spot))):
                self._toggle(shape.placed.route)
            else:
                self._choose(shape)

    def wheelEvent(self, event: QWheelEvent) -> None:
        by_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if by_touchpad and not event.modifiers():
            super().wheelEvent(event)
        else:
            self._zoom_at(event.position().toPoint(), ZOOM_STEP ** (event.angleDelta().y() / 120))

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._zoom_at(event.position().toPoint(), 1 + event.value())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, routes = event.key(), list(self.shapes)
        if not (shape := self.shapes.get(self._current)):
            return
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            step = 1 if key == Qt.Key.Key_Down else -1
            self._mark(routes[(routes.index(self._current) + step) % len(routes)])
            self.ensureVisible(self.shapes[self._current])
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and shape.folds:
            self._toggle(self._current)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(shape)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.shapes and self._is_fitted:
            self.fit(min(READABLE_ZOOM, self.transform().m11()))
        if self._current:
            self.ensureVisible(self.shapes[self._current], 16, 16)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()


class MindmapTab(Tab):
    title = "Mindmap"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self.map = MindmapView()
        self.map.chosen.connect(meeting.show_line)
        self.setFocusProxy(self.map)
        bar = across(gap=4, margins=(20, 6, 14, 6))
        for text, handler, symbol, keys in (
            ("Zoom out (-)", partial(self.map.zoom, 1 / ZOOM_STEP), "minus", ("-",)),
            ("Zoom in (+)", partial(self.map.zoom, ZOOM_STEP), "plus", ("+", "=")),
            ("Fit (0)", self.map.fit, "fit", ("0",)),
        ):
            action(self, text, handler, *keys, local=True)
            bar.addWidget(button(text, handler, "icon", symbol))
        bar.addWidget(button("Fold or unfold all", self.map.fold_all, "quiet"))
        bar.addStretch()
        bar.addWidget(label("Drag to pan. Click a node to see its line.", "small"))
        self.setLayout(down(self.map, frame(bar, "bottom"), gap=0))

    def start_over(self) -> None:
        self.map.forget()

    def fill(self) -> None:
        sheet = self.meeting.sheet
        work = partial(mindmap_tree, sheet.meeting)
        show = partial(self.map.show_tree, sheet.colour_of)
        self.meeting.services.reads.submit(self, work, show, latest="tree")
