"""Arrays on a GPU give what NumPy's do. These tests need a GPU, and PyTorch or CuPy with support for it."""

import os
import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone

import lloydscope as ls


@pytest.fixture(autouse=True)
def gpu():
    if ls.device().backend != "cuda":
        stop = pytest.fail if os.getenv("LLOYD_REQUIRE_GPU") == "1" else pytest.skip
        stop("There is no usable GPU.")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


@pytest.fixture(params=["torch", "cupy"])
def to_gpu(request):
    library = request.getfixturevalue(request.param)
    if request.param == "cupy":
        return library.asarray
    return lambda array: library.from_numpy(array).cuda()


def assert_same_fit(estimator, on_gpu, on_host, **more):
    """Returns both fitted estimators. That of the host's rows ran on the CPU."""
    found = clone(estimator).fit(on_gpu, **more)
    with ls.using(backend="cpu"):
        expected = clone(estimator).fit(on_host, **more)
    names = [name for name in vars(expected) if name.endswith("_")]
    assert len(names) > 1
    for name in names:
        assert_array_equal(getattr(found, name), getattr(expected, name), strict=True)
    return found, expected


ESTIMATORS = [
    ls.KMeans(5, random_state=0),
    ls.KMeans(5, metric="cosine", random_state=0),
    ls.KMeans(2, init=lambda rows, k, random_state: rows[:k]),
    ls.GaussianMixture(3, random_state=0),
    ls.DBSCAN(1.5),
    ls.HDBSCAN(store_centers="both"),
    ls.HDBSCAN(copy=False),
    ls.AgglomerativeClustering(4, compute_distances=True),
    ls.UMAP(random_state=0),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda each: type(each).__name__)
def test_every_estimator_gives_the_same_bits(estimator, to_gpu, blobs):
    found, expected = assert_same_fit(estimator, to_gpu(blobs), blobs)
    fresh = blobs[::7] + 0.25
    for name in ("predict", "predict_proba", "transform", "score"):
        if hasattr(found, name):
            assert_array_equal(
                getattr(found, name)(to_gpu(fresh)),
                getattr(expected, name)(fresh),
                strict=True,
            )
    if isinstance(found, ls.HDBSCAN):
        restored = pickle.loads(pickle.dumps(found))
        assert_array_equal(restored.dbscan_clustering(2), expected.dbscan_clustering(2))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "?"])
def test_every_type_gives_the_same_bits(dtype, to_gpu):
    random = np.random.default_rng(0)
    rows = (random.random((500, 12)) * random.integers(0, 2, (500, 12)) * 99).astype(
        dtype
    )
    assert_same_fit(ls.KMeans(random_state=0), to_gpu(rows), rows)
    assert_array_equal(
        ls.pairwise_distances(to_gpu(rows), rows[:9]),
        ls.pairwise_distances(rows, rows[:9]),
        strict=True,
    )


def test_bfloat16(torch, blobs):
    rows = torch.from_numpy(blobs).bfloat16()
    for tensor in (rows.cuda(), rows):
        assert_same_fit(ls.KMeans(random_state=0), tensor, rows.float().numpy())


@pytest.mark.parametrize(
    "view",
    [
        lambda cube: cube[:, 0, :],
        lambda cube: cube[3].T,
        lambda cube: cube[1::2, ::3, 5],
        lambda cube: cube[:, 2:3, 1],
    ],
)
def test_every_layout_gives_the_same_bits(view, to_gpu):
    cube = np.random.default_rng(0).random((90, 40, 30), np.float32)
    assert_same_fit(ls.KMeans(3, random_state=0), view(to_gpu(cube)), view(cube))


def test_rows_in_reverse(cupy, blobs):
    rows = cupy.asarray(blobs)[::-1, ::-1]
    assert_same_fit(ls.KMeans(random_state=0), rows, blobs[::-1, ::-1])


def test_other_arguments_may_lie_on_the_gpu_too(to_gpu, blobs):
    weights = np.arange(len(blobs)) % 5
    found = ls.KMeans(4, init=to_gpu(blobs[:4])).fit(
        blobs, sample_weight=to_gpu(weights)
    )
    expected = ls.KMeans(4, init=blobs[:4]).fit(to_gpu(blobs), sample_weight=weights)
    assert_array_equal(found.cluster_centers_, expected.cluster_centers_)

    image = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)
    assert_array_equal(
        ls.quantize(to_gpu(image), 4).labels, ls.quantize(image, 4).labels
    )


def test_the_cpu_backend_takes_them_too(to_gpu, blobs):
    with ls.using(backend="cpu"):
        assert_same_fit(ls.KMeans(random_state=0), to_gpu(blobs), blobs)


def test_the_rows_do_not_become_a_numpy_array(to_gpu):
    rows = np.random.default_rng(0).random((100_000, 16))
    on_gpu = to_gpu(rows)
    tracemalloc.start()
    ls.KMeans(2, max_iter=2).fit(on_gpu).predict(on_gpu)
    ls.GaussianMixture(2, tol=1).fit(on_gpu).predict(on_gpu)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < rows.nbytes / 10


@pytest.mark.parametrize(
    "rows",
    [
        np.array([[1, 2], [3, np.nan]]),
        np.array([[1, -np.inf], [np.nan, 4]], np.float16),
        np.zeros(3),
        np.zeros((2, 2, 2)),
        np.zeros((0, 3)),
        np.zeros((2, 16_385)),
    ],
)
def test_bad_data_gives_the_same_error(rows, to_gpu):
    for call in (ls.KMeans(1).fit, ls.UMAP().fit, ls.pairwise_distances):
        with pytest.raises(ValueError) as expected:
            call(rows)
        with pytest.raises(ValueError) as found:
            call(to_gpu(rows))
        assert str(found.value) == str(expected.value)


def test_other_columns_and_complex_numbers_are_refused(to_gpu, blobs):
    with pytest.raises(ValueError, match="X has 2 features"):
        ls.KMeans().fit(to_gpu(blobs)).predict(to_gpu(blobs)[:, :2])
    with pytest.raises(ValueError, match="real numbers"):
        ls.KMeans().fit(to_gpu(blobs * 1j))


def test_pytorch_s_stream_is_waited_for(torch, blobs):
    source = torch.from_numpy(blobs).cuda()
    rows = torch.full_like(source, np.nan)
    expected = ls.KMeans(random_state=0).fit(source).labels_
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(300_000_000)
        rows.copy_(source)
        assert_array_equal(ls.KMeans(random_state=0).fit(rows).labels_, expected)


def test_cupy_s_stream_is_waited_for(cupy, blobs):
    wait = cupy.RawKernel(
        'extern "C" __global__ void wait() { for (auto end = clock64() + 300000000; clock64() < end;); }',
        "wait",
    )
    source, rows = cupy.asarray(blobs), cupy.asarray(blobs * np.nan)
    expected = ls.KMeans(random_state=0).fit(source).labels_
    with cupy.cuda.Stream(non_blocking=True):
        wait((1,), (1,), ())
        cupy.copyto(rows, source)
        assert_array_equal(ls.KMeans(random_state=0).fit(rows).labels_, expected)


def test_the_array_is_let_go(torch, blobs):
    before = torch.cuda.memory_allocated()
    model = ls.HDBSCAN().fit(torch.from_numpy(blobs).cuda())
    assert torch.cuda.memory_allocated() == before and len(model.labels_) == len(blobs)
