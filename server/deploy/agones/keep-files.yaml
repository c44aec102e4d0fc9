# A patch for fleet.yaml that keeps results and recordings on a volume, which outlives the pods:
#   kubectl patch --local -f fleet.yaml --type json --patch-file keep-files.yaml -o yaml | kubectl apply -f -
# It needs a ReadWriteMany claim named backblast-files, which user 10001 can write to. Each pod has a results file and a
# folder of its own. --record-limit bounds each folder, so remove those of pods that are gone.
- op: add
  path: /spec/template/spec/template/spec/volumes/-
  value:
    name: files
    persistentVolumeClaim:
      claimName: backblast-files
- op: add
  path: /spec/template/spec/template/spec/containers/0/volumeMounts/-
  value:
    name: files
    mountPath: /var/lib/backblast
- op: add
  path: /spec/template/spec/template/spec/containers/0/env/-
  value:
    name: BACKBLAST_RESULTS
    value: /var/lib/backblast/$(POD_NAME).jsonl
- op: add
  path: /spec/template/spec/template/spec/containers/0/env/-
  value:
    name: BACKBLAST_RECORD
    value: /var/lib/backblast/$(POD_NAME)
