ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY package.json package-lock.json ./
COPY scripts/setup.sh scripts/
RUN scripts/setup.sh build
COPY . .
RUN make -j"$(nproc)" CFLAGS=-O2 && scripts/image-root.sh /image

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
ENV NOLPAN_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["/usr/bin/nolpan", "health"]
ENTRYPOINT ["/usr/bin/nolpan"]
CMD ["serve"]
